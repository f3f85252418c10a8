// A thread's values, as each turn's changes to them. They are kept apart from the runs, and outlive those.
import { messageOf, PactError } from "../../errors.ts";
import { threadKeys } from "../../graph/plan.ts";
import { isStrict } from "../../graph/untrusted/facts.ts";
import { decodeValue, encodeValue } from "../../journal/codec.ts";
import { type Journal, journalErrors } from "../../journal/journal.ts";
import { withJournal } from "../../journal/recorder.ts";
import type { LeftByTurn, Threads, TurnChanges } from "../../journal/threads.ts";
import { ID } from "../../limits.ts";
import { checkOptions } from "../../options.ts";
import { keptAtEnd, withKept } from "../../scheduler/conversation.ts";
import type { Scheduler } from "../../scheduler/scheduler.ts";
import { sourcesForThread } from "../../scheduler/taint/sources.ts";
import { asPosing } from "../../scheduler/taint/untracked.ts";
import type { Pairs } from "../../scheduler/transition.ts";
import { diff } from "../../state/diff.ts";
import { type Entry, isDefault, Scope, type Write } from "../../state/envelope.ts";
import { byteSize } from "../../state/measure.ts";
import type { Patch } from "../../state/patch.ts";
import { joinSources } from "../../state/sources.ts";
import { quote } from "../../wording.ts";
import { RecentThreads } from "./recent.ts";

/** The values are stored whole again once their changes are this many times their size, and worth the trouble. */
const MOST_OVERHEAD = 4;
const LEAST_REWRITTEN = 100_000;

/** Among a key's sources in a thread: a turn under the default setting has changed it, and nobody lists its inputs. */
export const LEFT_BY_DEFAULT = "(left by default)";

/** Among a key's sources in a thread: a strict turn of format 2 has left it, to which a file was no source. */
export const LEFT_BY_FORMAT_2 = "(left by format 2)";

/** Many runs and readers share them, so a value leaves the runtime only as a loan. */
export interface ThreadValues {
  readonly entries: ReadonlyMap<string, Entry>;
  /** For each key that a checked turn was the last to change, even one with no value. An empty list means trusted. */
  readonly sources: ReadonlyMap<string, readonly string[]>;
  /** How many turns have left something, counting from the thread's first. */
  readonly version: number;
  /** The length of the text that they were read from. */
  readonly cost: number;
  /** The store's name for exactly these values. Empty if no turn has left any. */
  readonly stamp: string;
  /** Whether a turn of journal format 2 may be among those that left them. */
  readonly hasFormat2: boolean;
}

const NO_VALUES: ThreadValues = {
  entries: new Map(),
  sources: new Map(),
  version: 0,
  cost: 0,
  stamp: "",
  hasFormat2: false,
};

/** By `threads`, which a wrapper of a journal shares with it. */
const recentByStore = new WeakMap<Threads, RecentThreads<ThreadValues>>();

type KeyChange = Omit<Entry, "value"> & { key: string; value?: unknown; patches?: readonly Patch[] };

interface Body {
  readonly version: number;
  readonly whole?: true;
  readonly changes: readonly KeyChange[];
  /** The sources of each key, with their notes. */
  readonly labels?: Pairs<readonly string[]>;
  /** The same from a checked turn of format 2, which kept no notes. */
  readonly sources?: Pairs<readonly string[]>;
  /** In a whole one: it stands for a turn of format 2, among others. */
  readonly hasFormat2?: true;
}

/** Throws `options_invalid` or `journal_required`. */
export function threadsOf(journal: Journal | undefined, thread: string): Threads {
  checkOptions({ thread }, { thread: ID }, ["thread"]);
  if (journal) return journal.threads;
  throw new PactError("journal_required", "A thread is kept in a journal. Pass one, such as memoryJournal().");
}

/**
 * What the thread's turns have left, or only those before a run. The store sends only what this process lacks, and is
 * not asked at all if the caller has their `stamp` from it and they are in memory. Throws `journal_unreadable`.
 */
export async function readValues(
  journal: Journal,
  thread: string,
  before?: string,
  stamp?: string,
): Promise<ThreadValues> {
  if (stamp === NO_VALUES.stamp) return NO_VALUES;
  const recent = recentThreads(journal);
  const { deletions } = recent;
  const known = recent.get(thread);
  const inHand = known.find((values) => values.stamp === stamp);
  if (inHand) return inHand;

  const stamps = known.map((values) => values.stamp);
  const turns = await withJournal(() => journal.threads.read(thread, before, stamps));
  const base = known.find((values) => values.stamp === turns[0]?.stamp);
  if (base && turns.length === 1) return base;
  const values = base ? applied(thread, base, turns.slice(1)) : applied(thread, NO_VALUES, turns);
  // A look at an early turn does not displace the latest values, and a read that a deletion overtook leaves nothing.
  const isLatest = base !== undefined || before === undefined || known.length === 0;
  if (isLatest && deletions === recent.deletions) keep(journal, thread, values, base);
  return values;
}

/** The latest values that this process has seen, without a look at the store. They may be out of date. */
export function valuesInMemory(journal: Journal, thread: string): ThreadValues {
  return recentThreads(journal).get(thread)[0] ?? NO_VALUES;
}

/**
 * Spares this process reading back what a turn leaves. It does no harm if that is never stored, since values are used
 * only for a stamp that the store has given.
 */
export function keepLeft(journal: Journal, thread: string, before: ThreadValues, left: Required<LeftByTurn>): void {
  keep(journal, thread, applied(thread, before, [left]), before);
}

/** Takes a deleted thread out of this process's memory. */
export function forgetValues(journal: Journal, thread: string): void {
  recentThreads(journal).forget(thread);
}

/** The earlier values stay too: readers of the last turn need them, and they share nearly all with the later. */
function keep(journal: Journal, thread: string, values: ThreadValues, earlier = NO_VALUES): void {
  const states = [values, earlier].filter((state) => state !== NO_VALUES);
  recentThreads(journal).set(thread, states, Math.max(values.cost, earlier.cost));
}

function recentThreads({ threads }: Journal): RecentThreads<ThreadValues> {
  const recent = recentByStore.get(threads) ?? new RecentThreads();
  recentByStore.set(threads, recent);
  return recent;
}

/** The values after these turns. `base` stays as it is. */
function applied(thread: string, base: ThreadValues, turns: readonly LeftByTurn[]): ThreadValues {
  if (turns.length === 0) return base;
  let scope = new Scope(base.entries);
  const sources = new Map(base.sources);
  let { version, cost, hasFormat2 } = base;
  try {
    for (const { body: text = "" } of turns) {
      const body = decodeValue(text) as Body;
      if (body.whole) {
        [scope, cost] = [new Scope(new Map()), 0];
        sources.clear();
      } else if (body.version !== version + 1) throw new RangeError("a turn's changes are missing");
      for (const { key, value, patches, ...source } of body.changes) {
        if (patches) scope.patch(key, patches, source);
        else scope.set(key, { value, ...source });
        sources.delete(key);
      }
      for (const [key, names] of body.labels ?? []) sources.set(key, names);
      for (const [key, names] of body.sources ?? []) sources.set(key, [...(asPosing(names) ?? []), LEFT_BY_FORMAT_2]);
      hasFormat2 ||= body.hasFormat2 ?? body.labels === undefined;
      version = body.version;
      cost += text.length;
    }
  } catch (cause) {
    throw journalErrors.unreadable(`the thread ${quote(thread)} is damaged (${messageOf(cause)}).`, cause);
  }
  const entries = new Map(scope.keys().map((key) => [key, Object.freeze(scope.get(key) as Entry)]));
  return { entries, sources, version, cost, hasFormat2, stamp: (turns.at(-1) as LeftByTurn).stamp };
}

/** What the root graph has committed to its thread keys. A default is not kept, so a later graph may have another. */
export function committed({ root }: Scheduler, kept?: ReadonlyMap<string, Write>): Pairs<Entry> {
  return threadKeys(root.node).flatMap((key) => {
    const entry = withKept(root.scope.get(key), kept?.get(key));
    return entry && !isDefault(entry) ? [[key, entry] as const] : [];
  });
}

/** What a turn leaves, given the values that it began with. The keys that its graph lacks stay as they were. */
export function changesOf(scheduler: Scheduler, before: ThreadValues): TurnChanges {
  const version = before.version + 1;
  const kept = keptBy(scheduler);
  const own = committed(scheduler, kept);
  const changes = own.flatMap(([key, entry]) => changeOf(key, before.entries.get(key), entry) ?? []);
  const changed = new Set(changes.map(({ key }) => key));
  const sources = sourcesLeft(scheduler, kept, (key) => changed.has(key) || !isStrictlyKnown(before, key));
  const body = encodeValue({ version, changes, ...(sources.length > 0 && { labels: sources }) } satisfies Body);
  const all = isTimeToMeasure(before.cost, body.length) ? [...new Map([...before.entries, ...own])] : undefined;
  if (!all || before.cost <= MOST_OVERHEAD * byteSize(all, Infinity))
    return { whole: false, body, total: before.cost + body.length };
  const known = [...new Map([...[...before.sources].filter(([key]) => !changed.has(key)), ...sources])];
  const values = all.map(([key, entry]) => ({ key, ...entry }));
  const whole: Body = {
    version,
    whole: true,
    changes: values,
    ...(known.length > 0 && { labels: known }),
    ...(before.hasFormat2 && { hasFormat2: true }),
  };
  const text = encodeValue(whole);
  return { whole: true, body: text, total: text.length };
}

/** Measuring goes through every value, so it is done only each time that the changes have grown by about a fifth. */
function isTimeToMeasure(cost: number, added: number): boolean {
  const stepOf = (length: number): number => Math.floor(4 * Math.log2(length));
  return cost > LEAST_REWRITTEN && stepOf(cost + added) > stepOf(cost);
}

/** By key: what a turn that has not completed has said and done, beyond what its root graph has committed. */
function keptBy(scheduler: Scheduler): Map<string, Write> {
  const { root } = scheduler;
  return new Map(root.exit === undefined ? keptAtEnd(scheduler, root).map((write) => [write.key, write]) : []);
}

function isStrictlyKnown({ entries, sources }: ThreadValues, key: string): boolean {
  return sources.has(key) ? !sources.get(key)?.includes(LEFT_BY_DEFAULT) : !entries.has(key);
}

function sourcesLeft(
  scheduler: Scheduler,
  kept: ReadonlyMap<string, Write>,
  isUnvouched: (key: string) => boolean,
): Pairs<readonly string[]> {
  const { node } = scheduler.root;
  return (node.flow ? threadKeys(node) : []).map((key) => {
    const names = joinSources(sourcesForThread(scheduler, key), kept.get(key)?.sources) ?? [];
    return [key, !isStrict(node) && isUnvouched(key) ? [...names, LEFT_BY_DEFAULT] : names];
  });
}

function changeOf(key: string, before: Entry | undefined, after: Entry): KeyChange | undefined {
  const { value, ...source } = after;
  const patches = before && (Object.is(before.value, value) ? [] : diff(before.value, value));
  if (patches === undefined) return { key, ...after };
  const isSame = patches.length === 0 && diff({ ...before, value: 0 }, { ...after, value: 0 })?.length === 0;
  return isSame ? undefined : { key, patches, ...source };
}
