// Plays a seeded graph twice, with different untrusted content, and holds the two runs to the guarantee.
import {
  createRegistry,
  execute,
  type JournalRecord,
  memoryJournal,
  readRun,
  resume,
  seal,
  send,
  untrustedReport,
} from "pactgraph";
import { readRecords } from "pactgraph/internal/library";
import { decodeValue, encodeValue, type RunSnapshot, restore, snapshotOf } from "pactgraph/internal/scheduler";
import { fakeClock } from "pactgraph/testing";
import { expect } from "vitest";
import { Replay, replay } from "../../src/journal/replay.ts";
import type { Loose } from "../plain.ts";
import { capabilities, hash, RandomGraph, type Visit, world } from "./random-graphs.ts";

const registry = createRegistry(capabilities);
const idOf = (path: string) => path.match(/n\d+e?(\/undo)?$/)?.[0] ?? path;

/** Waives exactly what `seal` says can reach each effect. Whatever is left, it claims to be out of reach. */
function sealWithWaivers(seed: number) {
  const lax = seal(new RandomGraph(seed, (_, keys) => ({ keys, route: true })).root);
  const report = untrustedReport(lax) as NonNullable<ReturnType<typeof untrustedReport>>;
  // The body of a map has no name in a path, and is the next node that the generator made.
  const named = (path: string): string =>
    path.endsWith("/*") ? `n${Number(named(path.slice(0, -2)).slice(1)) + 1}` : idOf(path);
  const effects = new Map(report.effects.map((effect) => [named(effect.node), effect]));
  const nodes = new Map(report.nodes.map((node) => [named(node.node), node]));
  const made = new RandomGraph(seed, (id) => {
    const { reads = {}, route = [] } = effects.get(id) ?? {};
    const waiver = { keys: Object.keys(reads), route: route.length > 0 };
    return waiver.route || waiver.keys.length > 0 ? waiver : undefined;
  });
  return { made, sealed: seal(made.root) as Loose, effects, nodes };
}

interface Turn {
  run: Loose;
  visits: Visit[];
  prompts: string[];
}

async function play(sealed: Loose, topics: Iterable<string>, secret: number, turns: number): Promise<Turn[]> {
  const journal = memoryJournal();
  const played: Turn[] = [];
  while (played.length < turns && (played[0]?.run.status ?? "completed") === "completed") {
    const visits: Visit[] = [];
    const prompts: string[] = [];
    Object.assign(world, { secret, visits });
    const clock = fakeClock(0);
    const at = { journal, registry, clock, runId: `turn${played.length}` };
    let run: Loose = await execute(sealed, { secret, a: 1, b: 2 }, { ...at, ...(turns > 1 && { thread: "t" }) });
    for (const topic of topics) {
      for (let n = 0; n < 5; n++)
        await send(sealed, { ...at, topic, payload: topic === "untrusted" ? hash(secret, n) : n });
    }
    while (run.status === "suspended") {
      const open = run.waiting.filter(
        ({ kind, prompt, dueAt }: Loose) => kind !== "question" || !dueAt || hash(prompt) % 4,
      );
      const dueAt = Math.min(...[...run.waiting, ...run.pending].map((wait) => Number(wait.dueAt ?? Infinity)));
      if (open.length === 0 && dueAt === Infinity) break;
      if (open.length === 0) void clock.advance(Math.max(0, dueAt - clock.now()));
      const replies = (kind: string, reply: (item: Loose) => unknown): Loose =>
        Object.fromEntries(open.flatMap((item: Loose) => (item.kind === kind ? [[item.id, reply(item)]] : [])));
      const answers = replies("question", ({ prompt }) => ({ value: hash(prompts[prompts.push(prompt) - 1]) }));
      run = await resume(sealed, { ...at, answers, resolutions: replies("in-doubt", () => ({ action: "fail" })) });
    }
    expect(entriesOf(await readRun(journal, at.runId)), "the entries after a replay").toEqual(entriesOf(run));
    const records = await readRecords(journal, at.runId);
    const restored = throughSnapshot(records, 1 + (hash(secret, visits.length) % records.length));
    expect(entriesOf({ envelope: restored }), "the entries after a snapshot").toEqual(entriesOf(run));
    played.push({ run, visits, prompts });
  }
  return played;
}

/** The root's keys, by way of a snapshot that is taken after `length` records. */
function throughSnapshot(records: readonly JournalRecord[], length: number) {
  const { scheduler, stored } = replay(records.slice(0, length));
  const snapshot = decodeValue(encodeValue(snapshotOf(scheduler))) as RunSnapshot;
  const rest = new Replay();
  rest.skipTo(length, stored as Loose, (plan) => restore(snapshot, plan));
  return rest.apply(records.slice(length)).scheduler.root.scope;
}

const entriesOf = ({ envelope }: Loose): Record<string, Loose> =>
  Object.fromEntries(envelope.keys().map((key: string) => [key, envelope.get(key)]));

/** What is in `some` more often than in `all`. */
function beyond(some: readonly string[], all: readonly string[]): string[] {
  const left = [...all];
  return some.filter((item) => !left.includes(item) || !left.splice(left.indexOf(item), 1));
}

/** Throws if a property fails. Says what the pair of runs has covered. */
export async function checkSeed(seed: number) {
  const { made, sealed, effects, nodes } = sealWithWaivers(seed);
  const turns = seed % 4 === 0 ? 2 : 1;
  const [first, second] = [await play(sealed, made.topics, 1, turns), await play(sealed, made.topics, 2 + seed, turns)];

  const unseen = ({ visits }: Turn) =>
    visits.flatMap(({ id, values, failure }) => {
      const effect = effects.get(id);
      if (!effect || effect.route.length > 0 || made.cleared.has(id)) return [];
      return JSON.stringify([id, Object.entries(values).filter(([key]) => !effect.reads[key]), failure]);
    });

  let compared = 0;
  for (const [index, one] of first.entries()) {
    const other = second[index];
    if (other === undefined) continue;
    for (const [mine, theirs] of [
      [one, other],
      [other, one],
    ] as const) {
      if (theirs.run.status !== "completed") continue;
      expect(beyond(unseen(mine), unseen(theirs)), "effects that only one run made").toEqual([]);
      compared += unseen(mine).length;
      // Only seal follows what decides which message is next.
      if (mine.run.status !== "completed" || [...made.topics].some((topic) => topic !== "untrusted")) continue;
      // Once the root's own route is untrusted it stays so, and the keys that it has passed by need no sources.
      if (mine.visits.at(-1)?.id !== "last" || mine.visits.at(-1)?.sources.length) continue;
      for (const [key, entry] of Object.entries(entriesOf(mine.run))) {
        const differs = hash(entry.value) !== hash(theirs.run.envelope.get(key)?.value);
        if (differs) expect(entry.sources, `the sources of ${key}, which differs`).toBeTruthy();
      }
    }
  }

  for (const { run, visits, prompts } of [...first, ...second]) {
    expect(run.error?.code).not.toBe("untrusted_flow");
    for (const { id, values, sources } of visits) {
      const [effect, node] = [effects.get(id), nodes.get(id)];
      const reaching = effect && [...Object.values(effect.reads).flat(), ...effect.route, ...(node?.sources ?? [])];
      for (const predicted of [...Object.values(node?.writes ?? {}), ...(reaching ? [reaching] : [])]) {
        expect(beyond(sources, predicted), `sources at ${id} that seal did not predict`).toEqual([]);
      }
      if (!made.cleared.has(id)) continue;
      // The question's own node may still change a key, or evict the ephemeral one.
      const showsValue = (line: string, key: string) =>
        line.startsWith(`  "${key}"`) &&
        (line.endsWith(`: ${JSON.stringify(values[key])}`) || line.includes("may change it") || key === "scratch");
      const shows = (prompt: string) =>
        prompt.includes(`"${id}" will run`) &&
        Object.keys(values).every((key) => prompt.split("\n").some((line) => showsValue(line, key)));
      expect(prompts.some(shows), `the question that cleared ${id}`).toBe(true);
    }
  }
  const differ = hash(first.map(({ visits }) => visits)) !== hash(second.map(({ visits }) => visits));
  return { kinds: made.kinds, compared, differ, completed: first[0]?.run.status === "completed" };
}
