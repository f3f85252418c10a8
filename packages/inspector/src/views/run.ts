// A stored run, cut down to what one part of the page shows.
import { type Entry, PactError, type StoredRun, type Usage } from "pactgraph";
import { allNodes, flowMarks, type Moment, momentOf, nodeAt, type Trace } from "pactgraph/explain";
import type { NodeView, StateView, StepDetail } from "../api.ts";
import { brief, exactJson } from "../show/text.ts";
import { showChange, showEntry, showError } from "../show/values.ts";
import { kindOf } from "./diagram.ts";
import { holdingUp, progressOf, withAncestors } from "./progress.ts";
import type { Snapshot } from "./snapshot.ts";
import type { Row, Timeline } from "./timeline.ts";
import { summaryOf } from "./waiting.ts";

const MOST_LISTED = 50;
const MOST_ROWS = 200;

export function overviewOf(run: StoredRun, trace: Trace, { rows }: Timeline): Snapshot["overview"] {
  const { fingerprint, usage, outcome, error, phase, accepts, incidents } = run;
  const holding = holdingUp(trace);
  return {
    ...summaryOf(run),
    fingerprint,
    steps: run.steps.length,
    lastRow: rows.at(-1)?.id ?? "0",
    usage,
    outcome,
    error: error && showError(error),
    parent: incidents.findLast((incident) => incident.type === "forked")?.parent,
    at: holding
      .filter(({ state }) => state === holding[0]?.state)
      .slice(0, 3)
      .map(({ node }) => node),
    running: holding.filter(({ state }) => state === "running").slice(0, MOST_LISTED),
    pending: JSON.parse(JSON.stringify(run.pending.slice(0, MOST_LISTED))),
    topics: [...new Set(allNodes(run.plan).flatMap((node) => (node.type === "visit" && node.topic) || []))],
    phase,
    accepts,
    progress: progressOf(run, trace),
  };
}

export function momentAt({ records }: Snapshot, { visit }: Row): Moment {
  // A turn of a thread has its values from a record of their own.
  const carried = records.findIndex(({ type }) => type === "carried");
  return momentOf(records.slice(0, (visit?.record ?? Math.max(0, carried)) + 1));
}

export function stepOf(snapshot: Snapshot, row: Row): StepDetail {
  const { changes, reads } = momentAt(snapshot, row);
  return {
    ...snapshot.timeline.view(row),
    usesModel: snapshot.timeline.usesModel(row),
    item: row.visit?.item && showEntry(...row.visit.item),
    changes: changes.map(showChange),
    reads: reads.map(([key, entry]) => showEntry(key, entry)),
    error: row.visit?.error && showError(row.visit.error),
  };
}

export function stateOf({ plan }: StoredRun, { state, ...owner }: Moment["graph"]): StateView {
  return {
    owner,
    entries: state.map(([key, entry]) => ({ ...showEntry(key, entry), json: exactJson(entry.value) })),
    editable: plan.keys.filter(({ origins }) => origins?.includes("input") ?? true).map(({ name }) => name),
  };
}

/** What an edit at a step would replace. Inside a subgraph that shares the key, that is the subgraph's newer value. */
export function presentEntry(snapshot: Snapshot, row: Row, key: string): Entry | undefined {
  const { graph, root } = momentAt(snapshot, row);
  const around = withAncestors(graph.path).map((path) => nodeAt(snapshot.run.plan, path));
  const isShared = around.every(
    (node) => node?.type === "graph" && [...node.reads, ...node.writes].some((use) => use.key === key),
  );
  return (isShared ? new Map(graph.state).get(key) : undefined) ?? new Map(root.state).get(key);
}

export function nodeOf({ run, trace, timeline }: Snapshot, given: string): NodeView {
  const { plan, capabilities } = run;
  const node = nodeAt(plan, given);
  if (node === undefined) {
    throw new PactError("request_invalid", `The run's present graph has no node ${JSON.stringify(given)}.`);
  }
  const { path, reads, writes, outcomes } = node;
  const isWithin = (visited: string): boolean => `${nodeAt(plan, visited)?.path}/`.startsWith(`${path}/`);
  const usage: Usage = { inputTokens: 0, outputTokens: 0 };
  for (const [visited, spent] of trace.usage) {
    if (!isWithin(visited)) continue;
    usage.inputTokens += spent.inputTokens;
    usage.outputTokens += spent.outputTokens;
    if (spent.estimated) usage.estimated = true;
  }
  const own = timeline.rows.filter(({ visit }) => visit && nodeAt(plan, visit.node) === node);
  // A graph that is a branch has no rows of its own.
  const rows = own.length > 0 ? own : timeline.rows.filter(({ visit }) => visit && isWithin(visit.node));
  const visit = node.type === "visit" ? node : undefined;
  return {
    path,
    kind: kindOf(node),
    reads,
    writes,
    outcomes,
    visits: own.filter((row) => row.visit?.type === "step").length,
    rows: rows
      .slice(0, MOST_ROWS)
      .map((row) => ({ ...timeline.view(row), item: row.visit?.item && brief(row.visit.item[1].value) })),
    moreRows: Math.max(0, rows.length - MOST_ROWS),
    usage,
    chosen: capabilities.flatMap((choice) => (choice.node === path ? choice.selected : [])),
    code: visit && {
      origin: visit.origin,
      contract: visit.contract,
      attempts: visit.attempts,
      timeoutMs: visit.timeoutMs,
    },
    topic: visit?.topic,
    waitMs: visit?.waitMs,
    flow: flowMarks(run).get(path),
  };
}
