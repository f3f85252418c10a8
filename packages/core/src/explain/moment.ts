// What one record of a run found, and what it left: seen from its own node, however deep that lies.
import { writesOf } from "../journal/history.ts";
import type { JournalRecord } from "../journal/record.ts";
import { replay } from "../journal/replay.ts";
import { type Frame, type GraphFrame, graphOf } from "../scheduler/frame.ts";
import type { Entry, View } from "../state/envelope.ts";
import { asKeyChange, type KeyChange, withSourcesIn } from "../stored/read-run.ts";

type Entries = (readonly [key: string, entry: Entry])[];

export interface GraphState {
  path: string;
  name: string;
  state: Entries;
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
  changes = withSourcesIn(subject?.parent, changes);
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
  return keys.flatMap((key) => {
    const entry = view.get(key);
    return entry ? [[key, { ...entry }] as const] : [];
  });
}
