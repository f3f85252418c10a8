// Decides whether a stored run can go on under a changed graph without losing or misreading anything.
import { type Issue, type PactError, refusal } from "../errors.ts";
import { checkPaths } from "../graph/checks/paths.ts";
import { Findings } from "../graph/findings.ts";
import { differences } from "../graph/fingerprint.ts";
import { allNodes, type GraphPlan, indexKeys, isWait, type NodePlan, nodesByPath } from "../graph/plan.ts";
import type { Program } from "../graph/seal.ts";
import { applyMigration } from "../journal/migration.ts";
import type { Migrated } from "../journal/record.ts";
import { Renaming } from "../journal/renaming.ts";
import type { StoredPlan } from "../journal/replay.ts";
import type { ForkFrame, Frame, GraphFrame, VisitFrame } from "../scheduler/frame.ts";
import { allFrames, graphOf } from "../scheduler/frame.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { refuseUntrusted } from "../scheduler/taint/tainted-effects.ts";
import { undoablesIn } from "../scheduler/undo.ts";
import { type Entry, isDefault, type Write } from "../state/envelope.ts";
import type { KeyDefinition } from "../state/key.ts";
import { lend } from "../state/loan.ts";
import { checkSchema } from "../state/schema.ts";
import { quote } from "../wording.ts";

type Move = Omit<Migrated, "type" | "fingerprint"> & { at: number };

export function graphChanged(
  stored: StoredPlan,
  { plan }: StoredPlan,
  remedy = "Resume it with the graph that it had, or accept the change with the migrate option.",
): PactError {
  const issues = differences(stored.plan, plan).map((message) => ({ code: "graph_changed", message, blocking: true }));
  return refusal("graph_changed", `The graph has changed since this run was stored. ${remedy}`, issues);
}

/** Applies the migration to the scheduler, or throws `migration_invalid` with every problem found. */
export async function migrate(scheduler: Scheduler, move: Move, { code }: Program): Promise<void> {
  const { root } = scheduler;
  const renaming = new Renaming(root.node, move);
  refuse([
    ...renameProblems(root.node, move, renaming),
    ...allFrames(root).flatMap((frame) => fitProblems(frame, renaming)),
    ...undoProblems(scheduler, renaming),
  ]);

  applyMigration(scheduler, move);
  const problems: string[] = [];
  for (const frame of allFrames(root).filter(({ begun }) => begun)) {
    if (frame.type === "visit") continue;
    const { keys } = code.ofGraph((frame.type === "graph" ? frame : graphOf(frame)).node);
    for (const write of heldValues(frame)) problems.push(...(await valueProblems(write, keys.get(write.key))));
    if (frame.type === "graph" && !frame.undoing) problems.push(...unwrittenProblems(frame));
  }
  refuse([...problems, ...allFrames(root).flatMap((frame) => exposureProblems(scheduler, frame))]);
}

/** Whether the run has a place in a plan with its own fingerprint. That leaves out some of an agent's questions. */
export function fitsAsItIs({ root }: Scheduler, plan: GraphPlan): boolean {
  const renaming = new Renaming(root.node, { plan, nodes: [], keys: [] });
  return allFrames(root).every((frame) => fitProblems(frame, renaming).length === 0);
}

function exposureProblems(scheduler: Scheduler, frame: Frame): string[] {
  if (frame.type !== "visit" || !frame.node.flow || frame.outcome !== undefined) return [];
  if ((frame.intent && !frame.intent.repeatable) || !refuseUntrusted(scheduler, frame, true)) return [];
  const problem = "an effect that untrusted content would reach with nobody's approval";
  return [`the run is at node ${quote(frame.path)}, ${problem}.`];
}

export function refuseDowngrade({ version: from = 1 }: GraphPlan, { version: to = 1 }: GraphPlan): void {
  refuse(to < from ? [`the run has version ${from} of its graph, and cannot go back to version ${to}.`] : []);
}

function refuse(problems: readonly string[]): void {
  const issues = [...new Set(problems)].map(
    (message): Issue => ({ code: "migration_invalid", message, blocking: true }),
  );
  if (issues.length > 0)
    throw refusal("migration_invalid", "The run cannot be migrated, and was left as it is:", issues);
}

function renameProblems(before: GraphPlan, { plan, nodes, keys }: Move, renaming: Renaming): string[] {
  const keyNames = (root: GraphPlan): Set<string> =>
    new Set(allNodes(root).flatMap((node) => (node.type === "graph" ? node.keys.map(({ name }) => name) : [])));
  const [oldKeys, newKeys] = [keyNames(before), keyNames(plan)];
  const problems: string[] = [];
  for (const [path] of nodes) {
    const node = nodesByPath(before).get(path);
    if (node === undefined) problems.push(`the run's graph has no node ${quote(path)} to rename.`);
    else if (!renaming.successors.has(node))
      problems.push(`the new graph has nothing like ${quote(path)} under its new name.`);
  }
  if (new Set(renaming.successors.values()).size < renaming.successors.size && nodes.length > 0) {
    problems.push("two nodes are renamed to one.");
  }
  for (const [from, to] of keys) {
    if (!oldKeys.has(from)) problems.push(`the run's graph has no key ${quote(from)} to rename.`);
    if (to !== null && !newKeys.has(to)) problems.push(`the new graph has no key ${quote(to)}.`);
  }
  return problems;
}

/** What is open must have a like place in the new plan. */
function fitProblems(frame: Frame, renaming: Renaming): string[] {
  const before = frame.node;
  const after = renaming.successors.get(before);
  const at = (problem: string): string[] => [`the run is at node ${quote(frame.path)}, ${problem}.`];
  if (after === undefined) return at("which the new graph lacks. Give its new name in migrate.nodes");
  const ending = frame.type === "graph" ? frame.exit : frame.outcome;
  if (ending !== undefined && !after.outcomes.includes(ending)) return at(`whose outcome ${quote(ending)} is gone`);
  if (!frame.begun) return [];

  if (before.type === "visit" && after.type === "visit") {
    if (before.kind !== after.kind && (isWait(before) || isWait(after))) return at("which has changed its kind");
    if (before.topic !== after.topic) return at("which now receives another topic");
    const losesDeadline =
      before.kind !== "sleep" && (frame as VisitFrame).wait?.dueAt !== undefined && after.waitMs === undefined;
    return losesDeadline ? at("whose deadline is running, so it must keep its `within`") : [];
  }
  if (before.type === "map" && after.type === "map") {
    return renaming.key(before.over) === after.over ? [] : at("which now maps over another key");
  }
  if ((before.type === "parallel" || before.type === "race") && before.type === after.type) {
    const kept = before.nodes.every((branch) => renaming.successors.has(branch));
    if (!kept || before.nodes.length !== after.nodes.length) return at("whose branches cannot change while it runs");
    return before.nodes.flatMap((branch, position) => {
      const written = (frame as ForkFrame).results[position] && branch.writes.map(({ key }) => renaming.key(key));
      const { writes } = renaming.successors.get(branch) as NodePlan;
      const owed = written && writes.find(({ key, optional }) => !optional && !written.includes(key));
      return owed ? at(`whose branch ${quote(branch.name)} has finished without writing ${quote(owed.key)}`) : [];
    });
  }
  return keyProblems(frame as GraphFrame, after as GraphPlan, renaming);
}

/** A visit that can be reversed must stay so, with the values that were kept for that. */
function undoProblems(scheduler: Scheduler, renaming: Renaming): string[] {
  const { root } = scheduler;
  const queued = new Set(allFrames(root).flatMap((frame) => (frame.type !== "visit" && frame.undoing?.queue) || []));
  return undoablesIn(scheduler).flatMap((undoable) => {
    const { node, path, entries, unsettled } = undoable;
    const undo = renaming.successors.get(nodesByPath(root.node).get(node) as NodePlan);
    if (unsettled)
      return undo || !queued.has(undoable) ? [] : `the visit of ${quote(path)} is in doubt. Resolve it first.`;
    if (undo === undefined)
      return `the visit of ${quote(path)} may have to be undone, but the new graph has no undo for it.`;
    const kept = new Set(entries.map(([key]) => renaming.key(key)));
    const missing = undo.reads.find(({ key, optional }) => !optional && !kept.has(key));
    return missing ? `the new undo of ${quote(path)} reads ${quote(missing.key)}, which was not kept for it.` : [];
  });
}

function keyProblems(frame: GraphFrame, after: GraphPlan, renaming: Renaming): string[] {
  const [oldKeys, newKeys] = [indexKeys(frame.node.keys), indexKeys(after.keys)];
  const holdsWrites = frame.parent !== undefined || (frame.current?.begun && frame.current.type !== "visit");
  const problems: string[] = [];
  const filled = new Set<string>();
  for (const name of frame.scope.keys()) {
    const renamed = renaming.key(name);
    if (renamed === null) continue;
    const key = newKeys.byName.get(renamed);
    if (key === undefined && !isDefault(frame.scope.get(name) as Entry)) {
      problems.push(
        `the value of ${quote(name)} would be lost. Give its new name in migrate.keys, or null to drop it.`,
      );
    }
    if (filled.has(renamed)) problems.push(`two values would land on the key ${quote(renamed)}.`);
    if (key && holdsWrites && key.reduced !== oldKeys.byName.get(name)?.reduced) {
      problems.push(`${quote(name)} cannot gain or lose a reducer while a fork or subgraph is open.`);
    }
    filled.add(renamed);
  }
  const outputs = new Set(frame.node.writes.map(({ key }) => renaming.key(key)));
  if (frame.parent && after.writes.some(({ key }) => filled.has(key) && !outputs.has(key))) {
    problems.push(`the open subgraph ${quote(frame.path)} cannot gain an output that already has a value.`);
  }
  return problems;
}

function heldValues(frame: Exclude<Frame, { type: "visit" }>): Write[] {
  if (frame.type === "fork") return frame.results.flatMap((writes) => writes ?? []);
  const entries = frame.scope.keys().map((key) => ({ key, ...(frame.scope.get(key) as Entry) }));
  // A default has no writer whose origin could be wrong, and no schema has ever seen it.
  return entries.filter((entry) => !isDefault(entry));
}

async function valueProblems({ key, value, origin }: Write, definition: KeyDefinition | undefined): Promise<string[]> {
  if (definition === undefined) return [`a finished branch wrote ${quote(key)}, which the new graph lacks.`];
  if (definition.origins && !definition.origins.includes(origin)) {
    return [`the value of ${quote(key)} has the origin ${quote(origin)}, which the key no longer accepts.`];
  }
  const problem = definition.reduce ? undefined : (await checkSchema(definition.schema, lend(value))).problem;
  return problem === undefined ? [] : [`the value of ${quote(key)} misses its new schema: ${problem}.`];
}

/** Repeats seal's check of reads, from where the run stands and with the values that it has. */
function unwrittenProblems(frame: GraphFrame): string[] {
  const { node: graph, current } = frame;
  const done = (node: NodePlan): NodePlan => ({ ...node, reads: [], writes: [] });
  const findings = new Findings();
  checkPaths(findings, {
    ...graph,
    start: current?.position ?? graph.nodes.length + graph.outcomes.indexOf(frame.exit as string),
    reads: frame.scope.keys().map((key) => ({ key, optional: false })),
    nodes: graph.nodes.map((node) => (node === current?.node && current.outcome !== undefined ? done(node) : node)),
  });
  return findings.issues.filter(({ code }) => code === "read_before_write").map(({ message }) => message);
}
