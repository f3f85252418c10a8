// What the runtime says of sources: that seal foresees them, that no untrusted value lacks them, and that they are stored.
import { type JournalRecord, readRun } from "pactgraph";
import { decodeValue, encodeValue } from "pactgraph/store";
import { expect } from "vitest";
import { Replay, replay } from "../../../src/journal/replay.ts";
import { type RunSnapshot, restore, snapshotOf } from "../../../src/scheduler/snapshot.ts";
import { readRecords } from "../../../src/stored/thread/records.ts";
import type { Loose } from "../../plain.ts";
import { forbiddenIn, hasTrustedTopic } from "./guarantee.ts";
import type { Turn } from "./play.ts";
import { hash } from "./world.ts";

const SURPRISE = /^(attachment$|description:|history:|tool:count$)/;

const entriesOf = ({ envelope }: Loose): Record<string, Loose> =>
  Object.fromEntries(envelope.keys().map((key: string) => [key, envelope.get(key)]));

/** Not for a turn that follows one of another graph, which may have left any source. */
export function expectForeseen({ subject: { report }, run, visits, released, isSurprised }: Turn): void {
  if (!isSurprised) {
    expect(run.error?.code, "the error of a run with no runtime taint").not.toBe("untrusted_flow");
    expect([...released.values()], "the holds in a run with no runtime taint").toEqual([]);
  }
  for (const { path, sources } of visits) {
    const effect = report?.effects.find(({ node }) => node === path);
    const node = report?.nodes.find(({ node }) => node === path);
    const reaching = effect && [...Object.values(effect.reads).flat(), ...effect.route, ...(node?.sources ?? [])];
    for (const foreseen of [...Object.values(node?.writes ?? {}), ...(reaching ? [reaching] : [])]) {
      const others = sources.filter((source) => !foreseen.includes(source) && !(isSurprised && SURPRISE.test(source)));
      if (others.length > 0) expect.fail(`Seal did not foresee ${others} at ${path}.`);
    }
  }
}

export function expectLabelled(mine: Turn, theirs: Turn | undefined): void {
  const last = mine.visits.at(-1);
  // Once the root's own route is untrusted it stays so, and the keys that it has passed by need no sources.
  const isClean = last?.path === "last" && last.sources.length === 0 && !mine.hasCleared;
  // Only seal follows what decides which message is next.
  const isComparable = isClean && theirs?.run.status === "completed" && !hasTrustedTopic(mine.subject);
  for (const [key, { value, sources }] of Object.entries(entriesOf(mine.run))) {
    const differs = isComparable && hash(value) !== hash(theirs.run.envelope.get(key)?.value);
    if (!sources && (differs || forbiddenIn(mine, value).length > 0))
      expect.fail(`${key} is untrusted, but has no sources.`);
  }
}

export async function expectStored({ journal, run, visits }: Turn): Promise<void> {
  const entries = entriesOf(run);
  expect(entriesOf(await readRun(journal, run.runId)), "the entries after a replay").toEqual(entries);
  const records = await readRecords(journal, run.runId);
  const restored = throughSnapshot(records, 1 + (hash(visits) % records.length));
  expect(entriesOf({ envelope: restored }), "the entries after a snapshot").toEqual(entries);
}

/** The root's keys, by way of a snapshot that is taken after `length` records. */
function throughSnapshot(records: readonly JournalRecord[], length: number) {
  const { scheduler, stored } = replay(records.slice(0, length));
  const snapshot = decodeValue(encodeValue(snapshotOf(scheduler))) as RunSnapshot;
  const rest = new Replay();
  rest.skipTo(length, stored as Loose, (plan) => restore(snapshot, plan));
  return rest.apply(records.slice(length)).scheduler.root.scope;
}
