import { type Comparison, type Growth, PEERS, type Side } from "./rows.ts";
import { type Summary, summarize } from "./statistics.ts";

/** What one process reports. */
export interface Sample {
  value: number;
  peakMb?: number;
  databaseMb?: number;
  firstTokenMs?: number;
  statementsPerTurn?: number;
}
export type SamplesOf = (command: readonly string[]) => readonly Sample[];

export interface Compared extends Comparison {
  figures: Partial<Record<Side, Summary>>;
  /** The best peer, and its median over Pactgraph's: below 1, the peer wins. */
  best?: { peer: Side; ratio: number };
  /** The number that the target is about, and whether it holds. */
  verdict?: { reached: number; met: boolean };
}

export interface Grown extends Growth {
  figures: Summary[];
  reached: number;
  met: boolean;
}

export function compare(row: Comparison, samplesOf: SamplesOf): Compared {
  const { target, field = "value", scale = 1 } = row;
  const summaryOf = (side: Side) => summarize(samplesOf(row.command(side)).map((one) => Number(one[field]) * scale));
  const figures: Compared["figures"] = Object.fromEntries(row.sides.map((side) => [side, summaryOf(side)]));
  const compared: Compared = { ...row, figures };

  const ours = Number(figures.pactgraph?.median);
  const ratioTo = (peer: Side) => Number(figures[peer]?.median) / ours;
  const [peer] = PEERS.filter((side) => side in figures).sort((a, b) => ratioTo(a) - ratioTo(b));
  if (peer) compared.best = { peer, ratio: ratioTo(peer) };

  if (target && "atMost" in target) compared.verdict = { reached: ours, met: ours <= target.atMost };
  if (target && "within" in target) {
    const reached = 1 / ratioTo(target.of);
    compared.verdict = { reached, met: reached <= target.within };
  }
  if (target && "times" in target && peer)
    compared.verdict = { reached: ratioTo(peer), met: ratioTo(peer) >= target.times };
  return compared;
}

export function grow(row: Growth, samplesOf: SamplesOf): Grown {
  const figures = row.commands.map((command) => summarize(samplesOf(command).map(({ value }) => value)));
  const [small = Number.NaN, large] = figures.map(({ median }) => median);
  const reached = large === undefined ? small : large / small;
  return { ...row, figures, reached, met: reached <= row.atMost };
}
