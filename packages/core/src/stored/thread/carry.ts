// How a turn's first state is made from its thread's values and its own input.
import { hasCode, PactError } from "../../errors.ts";
import { allNodes, type GraphPlan, indexKeys, threadKeys } from "../../graph/plan.ts";
import type { Program } from "../../graph/seal.ts";
import { chosen, isStrict, threadSource } from "../../graph/untrusted/facts.ts";
import { onlyAppends } from "../../journal/joined-lists.ts";
import type { Carried, Started } from "../../journal/record.ts";
import type { RunLimits } from "../../limits.ts";
import type { Scheduler } from "../../scheduler/scheduler.ts";
import { filesIn, sourcesOfUntracked } from "../../scheduler/taint/untracked.ts";
import type { Change, Pairs } from "../../scheduler/transition.ts";
import { diff } from "../../state/diff.ts";
import { type Entry, Scope } from "../../state/envelope.ts";
import type { KeyDefinition } from "../../state/key.ts";
import { lend } from "../../state/loan.ts";
import { checkSchema } from "../../state/schema.ts";
import { MAY_POSE_AS_USER, sourceIn } from "../../state/sources.ts";
import { foldVisit } from "../../visit/fold.ts";
import { quote } from "../../wording.ts";
import { LEFT_BY_DEFAULT, LEFT_BY_FORMAT_2, type ThreadValues } from "./values.ts";

/** The thread keys whose input only a schema's default has filled. The thread's value comes before such a one. */
export function filledKeys(plan: GraphPlan, given: unknown, checked: Pairs<unknown>): Pick<Started, "filled"> {
  const [own, all] = [new Map(Object.entries(given as object)), new Map(checked)];
  const filled = threadKeys(plan).filter((key) => all.has(key) && own.get(key) === undefined);
  return filled.length > 0 ? { filled } : {};
}

/** The record with which a turn begins, without its time. Throws `input_invalid`. */
export async function carry(
  { plan, code }: Program,
  { root, choices }: Scheduler,
  { entries, sources: known, version }: ThreadValues,
  filled: readonly string[],
  limits: RunLimits,
): Promise<Carried> {
  const definitions = code.ofGraph(plan).keys;
  const start = new Scope(indexKeys(plan.keys).defaults);
  const keys: string[] = [];
  const updates: Change[] = [];
  const sources: [string, readonly string[]][] = [];
  const unfollowed = sourcesOfUntracked(plan, chosen(choices), entries);
  for (const key of threadKeys(plan)) {
    const definition = definitions.get(key) as KeyDefinition;
    const own = root.scope.get(key);
    const isGiven = own?.origin === "input" && !filled.includes(key);
    if (isGiven && !definition.reduce) continue;
    if (isGiven) updates.push({ key, update: own.value });
    const left = entries.get(key);
    const names = known.get(key)?.flatMap((name) => asTakenBy(plan, name, key, left)) ?? unfollowed(key);
    if (names?.length) sources.push([key, names]);
    if (left === undefined) continue;
    const problem = await problemWith(left, key, definition, plan);
    if (problem) throw refusal(plan, `the thread's value of ${quote(key)} ${problem}`);
    keys.push(key);
    start.set(key, left);
  }
  try {
    const folded = foldVisit(definitions, start, updates, limits).map((change) => compact(change, start));
    return { type: "carried", version, keys, folded, ...(sources.length > 0 && { sources }) };
  } catch (cause) {
    throw hasCode(cause, "write_invalid") ? refusal(plan, cause.message, cause) : cause;
  }
}

/** To the strict setting, all outside content is untrusted, and what a default turn has left could be from anywhere. */
function asTakenBy(plan: GraphPlan, name: string, key: string, left: Entry | undefined): string[] {
  if (name === LEFT_BY_FORMAT_2) return filesIn(plan, left?.value);
  if (name === LEFT_BY_DEFAULT) return isStrict(plan) ? [threadSource(key), MAY_POSE_AS_USER] : [];
  return [isStrict(plan) ? sourceIn(name) : name];
}

/** An earlier graph may have left it. As in a migration, what a reducer has made is not held to the schema. */
async function problemWith(
  { value, origin }: Entry,
  key: string,
  { reduce, schema }: KeyDefinition,
  plan: GraphPlan,
): Promise<string | undefined> {
  const remedy = "Give the key a new value as input, or a new name";
  if (refusesOrigin(plan, key, origin))
    return `has the origin ${quote(origin)}, which the key does not accept. ${remedy}`;
  const problem = reduce ? undefined : (await checkSchema(schema, lend(value))).problem;
  return problem && `misses its schema: ${problem}. ${remedy}`;
}

/** Whether the root graph, or a subgraph that reads the key, does not accept a value of this origin under it. */
export function refusesOrigin(plan: GraphPlan, key: string, origin: Entry["origin"]): boolean {
  return allNodes(plan)
    .filter((node) => node === plan || node.reads.some((use) => use.key === key))
    .some((node) => node.type === "graph" && indexKeys(node.keys).byName.get(key)?.origins?.includes(origin) === false);
}

function refusal({ graph }: GraphPlan, problem: string, cause?: unknown): PactError {
  return new PactError("input_invalid", `A turn of the graph ${quote(graph)} cannot begin: ${problem}.`, { cause });
}

function compact({ key, value, update, ...rest }: Change, start: Scope): Change {
  const patches = rest.patches ?? diff(start.get(key)?.value, value);
  if (patches === undefined) return { key, value };
  return onlyAppends(patches, () => update) ? { key } : { key, patches };
}
