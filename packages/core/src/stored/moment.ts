// What one record of a run found, and what it left: seen from its own node, however deep that lies.
import { type StepWrite, writesOf } from "../journal/history.ts";
import type { JournalRecord } from "../journal/record.ts";
import { replay } from "../journal/replay.ts";
import { type Frame, type GraphFrame, graphOf } from "../scheduler/frame.ts";
import { type Entry, type View, withSources } from "../state/envelope.ts";
import { applyPatches } from "../state/patch.ts";
import { untrustedIn } from "../state/sources.ts";

type Entries = (readonly [key: string, entry: Entry])[];

export interface GraphState {
  path: string;
  name: string;
  state: Entries;
}

/** One key as a step changed it. For a branch's write to a key with a reducer, `after` is only the update. */
export interface KeyChange {
  readonly key: string;
  readonly before: Entry | undefined;
  readonly after: Entry;
  readonly isUpdate: boolean;
}

/** One visit, as its own node saw it. */
export interface Moment {
  /** What the node was given. A map's item comes first. */
  reads: Entries;
  changes: KeyChange[];
  /** The nearest graph around the node, with its state afterwards. */
  graph: GraphState;
  root: GraphState;
}

/**
 * What the node of the last of these records read and changed, and the state that it left.
 *
 * @example
 * const { reads, changes } = momentOf(records.slice(0, visit.record + 1));
 */
export function momentOf(records: readonly JournalRecord[]): Moment {
  let reads: Entries = [];
  let changes: KeyChange[] = [];
  let subject: Frame | undefined;
  const { root } = replay(records, {
    observe(record, frame, _, position) {
      if (position < records.length - 1) return;
      subject = frame;
      if (frame.parent) reads = readsOf(frame);
      if ("changes" in record) changes = writesOf(frame, record.changes).map((write) => asKeyChange(write, frame.view));
      if (record.type !== "forked") return;
      const { scope } = graphOf(frame);
      changes = record.edits.map(([key, value]) => asKeyChange({ key, value, origin: "input" }, scope));
    },
  }).scheduler;
  // Each key has the sources that it now has in the graph or fork around the node.
  const sources = (subject?.parent?.type === "graph" ? subject.parent.scope : subject?.parent)?.sources;
  changes = changes.map((one) => ({ ...one, after: withSources(one.after, untrustedIn(sources?.get(one.key))) }));
  const graph = stateOf(graphOf(subject ?? root));
  if (subject === undefined) {
    const given = graph.state.filter(([, { origin }]) => origin !== "system");
    changes = given.map(([key, after]) => ({ key, before: undefined, after, isUpdate: false }));
  }
  return { reads, changes, graph, root: stateOf(root) };
}

export function stateOf({ path, node, scope }: GraphFrame): GraphState {
  return { path, name: node.graph, state: entriesOf(scope, scope.keys()) };
}

export function readsOf(frame: Frame): Entries {
  const keys = frame.node.reads.map(({ key }) => key);
  return [...new Map([...itemsAround(frame), ...entriesOf(frame.view, keys)])];
}

/** The items of the maps that a frame lies in, outer ones first. */
export function itemsAround(frame: Frame): Entries {
  const items: Entries = [];
  for (let inner = frame; inner.parent; inner = inner.parent) {
    if (inner.parent.node.type === "map") items.unshift(...entriesOf(inner.view, [inner.parent.node.as]));
  }
  return items;
}

function entriesOf(view: View, keys: readonly string[]): Entries {
  return keys.flatMap((key) => (view.get(key) ? [[key, { ...(view.get(key) as Entry) }] as const] : []));
}

function asKeyChange(write: StepWrite, view: View): KeyChange {
  const { key, value, patches, update, ...source } = write;
  const before = view.get(key);
  const isUpdate = patches === undefined && !("value" in write);
  const after = patches ? applyPatches(before?.value, patches) : isUpdate ? update : value;
  return { key, before: before && { ...before }, after: { value: after, ...source }, isUpdate };
}
