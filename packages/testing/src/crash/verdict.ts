// Whether a run that crashed came out right.
import { inspect, isDeepStrictEqual } from "node:util";
import type { JournalRecord, Run } from "pactgraph";
import type { Crash, Write } from "./machine.ts";
import type { Trial } from "./trial.ts";

export function endsInDoubt(run: Run): boolean {
  return run.status === "suspended" && run.waiting.some(({ kind }) => kind === "in-doubt");
}

/** A line for each visit that is not replay-safe, and was started again with no resolution to allow it. */
export function repeatedEffects(history: readonly JournalRecord[]): string[] {
  const started = new Set<string | undefined>();
  const latestKey = new Map<string | undefined, string>();
  const repeats: string[] = [];
  for (const record of history) {
    if (record.type === "intended" && !record.repeatable) {
      if (started.has(record.idempotencyKey)) repeats.push(`node ${show(record.node)} ran again without a resolution`);
      started.add(record.idempotencyKey);
      latestKey.set(record.node, record.idempotencyKey);
    } else if ("node" in record && allowsAnotherStart(record)) {
      started.delete(latestKey.get(record.node));
    }
  }
  return repeats;
}

function allowsAnotherStart(record: JournalRecord): boolean {
  // An undo that has failed for certain did not happen, so a resume tries it again.
  if (record.type === "failed") return record.node?.endsWith("/undo") ?? false;
  return record.type === "withdrawn" || (record.type === "resolved" && record.action === "retry");
}

/** Whether each race had the same winners. A crash before a race is won may rightly give it another. */
export function hasSameWinners(unbroken: Trial, { races }: Trial): boolean {
  return [...unbroken.races].every(([path, winners]) =>
    winners.every((winner, round) => (races.get(path)?.[round] ?? winner) === winner),
  );
}

/** An entry for each way in which the run differs from the unbroken one. */
export function differences(unbroken: Trial, run: Run): string[] {
  const forks = [...stoppedForks(unbroken), ...unbroken.races.keys()];
  const isRacy = (path = ""): boolean => forks.some((fork) => path.startsWith(`${fork}/`));
  const expected = factsOf(unbroken.run, isRacy);
  const found = factsOf(run, isRacy);
  return [...new Set([...expected.keys(), ...found.keys()])]
    .filter((fact) => !isDeepStrictEqual(expected.get(fact), found.get(fact)))
    .map((fact) => `${fact}\n  expected: ${show(expected.get(fact))}\n  found:    ${show(found.get(fact))}`);
}

/** The forks that a failure passed through. How far their branches got is a matter of timing, crash or no crash. */
function stoppedForks({ forks, history }: Trial): string[] {
  const failures = history.flatMap((record) => {
    if (record.type === "caught") return { from: record.error.node, upTo: `${record.node}/` };
    return record.type === "ended" && record.error ? { from: record.error.node, upTo: "" } : [];
  });
  return [...forks].filter((fork) =>
    failures.some(({ from, upTo }) => from?.startsWith(`${fork}/`) && `${fork}/`.startsWith(upTo)),
  );
}

function factsOf(run: Run, isRacy: (path?: string) => boolean): Map<string, unknown> {
  const facts = new Map<string, unknown>([["status", run.status]]);
  if (run.status === "completed") facts.set("outcome", run.outcome);
  if (run.status === "failed") {
    const { code, node } = run.error;
    facts.set("error", isRacy(node) ? "a branch failed" : { code, node });
  }
  for (const item of run.status === "suspended" ? run.waiting : []) {
    facts.set(`waiting at ${show(item.node)}`, item.kind === "question" ? item.prompt : item.kind);
  }
  for (const item of run.pending) facts.set(`waiting at ${show(item.node)}`, item.kind);
  // Branches finish in any order, and so are undone in any order.
  facts.set("undone", run.undone.filter((path) => !isRacy(path)).sort());
  for (const key of run.envelope.keys()) {
    const { value, origin, writer } = run.envelope.get(key) ?? {};
    facts.set(`key ${show(key)}`, value).set(`source of key ${show(key)}`, { origin, writer });
  }
  for (const [path, count] of Object.entries(run.visits))
    if (!isRacy(path)) facts.set(`visits of ${show(path)}`, count);
  return facts;
}

export function describeCrash({ moment, keep, ...write }: Write & Crash): string {
  return `${keep ? "power cut" : "crash"} just ${moment} ${describeWrite(write)}`;
}

export function describeWrite({ number, records }: Write): string {
  const contents = records.map((record) => ("node" in record ? `${record.type} ${show(record.node)}` : record.type));
  return `write ${number} (${contents.join(", ")})`;
}

export function show(value: unknown): string {
  return inspect(value, { depth: 8, breakLength: Infinity, compact: true });
}
