// Reducers are user code, so they run here and the scheduler is told only the result.
import { messageOf, PactError } from "../errors.ts";
import type { GraphCode, KeyTable } from "../graph/code.ts";
import type { RunLimits } from "../limits.ts";
import type { Change } from "../scheduler/transition.ts";
import { adopt } from "../state/adopt.ts";
import type { View, Write } from "../state/envelope.ts";
import type { KeyDefinition, Reducer } from "../state/key.ts";
import { lend } from "../state/loan.ts";
import { type Reduced, reduceAll } from "../state/reduce.ts";
import { checkSchema } from "../state/schema.ts";
import { afterEdit, findRepeat, passBetweenSchemas, sameValue } from "../state/transforms.ts";
import { quote } from "../wording.ts";

/** Gives each update of a visit its folded value. */
export function foldVisit(keys: KeyTable, view: View, changes: Change[], limits: RunLimits): Change[] {
  return changes.map((change) => {
    if (!("update" in change)) return change;
    const { key, update } = change;
    return Object.assign(fold(keys.get(key)?.reduce as Reducer, key, view, [update], limits), { update });
  });
}

/** What a join makes of the writes handed to it, for the keys where that is more than the last write as it is. */
export async function foldMerge(
  code: GraphCode,
  view: View,
  writes: readonly Write[],
  limits: RunLimits,
): Promise<Change[]> {
  const valuesByKey = new Map<string, unknown[]>();
  for (const { key, value } of writes) {
    const checked = code.foreign.has(key) ? await conform(code, view, key, value, limits) : value;
    if (!valuesByKey.get(key)?.push(checked)) valuesByKey.set(key, [checked]);
  }
  const changes: Change[] = [];
  for (const [key, values] of valuesByKey) {
    const reduce = code.keys.get(key)?.reduce;
    if (reduce) changes.push(fold(reduce, key, view, values, limits));
    else if (code.foreign.has(key)) changes.push({ key, value: values.at(-1) });
  }
  return changes;
}

async function conform(
  { keys, foreign }: GraphCode,
  view: View,
  key: string,
  value: unknown,
  limits: RunLimits,
): Promise<unknown> {
  const { schema, reduce } = keys.get(key) as KeyDefinition;
  const result = await checkSchema(schema, lend(value));
  if (result.problem !== undefined) {
    throw new PactError("write_invalid", `its write to ${quote(key)} misses the parent's schema: ${result.problem}`);
  }
  if (sameValue(result.value, value)) return value;
  const sources = foreign.get(key) ?? [];
  const handed = await passBetweenSchemas(value, result.value, schema, sources);
  const stored = !reduce && sources.some(({ isInput }) => isInput) ? view.get(key)?.value : undefined;
  const problem = await findRepeat(schema, value, handed, () => [{ schema, value: stored }]);
  // A subgraph that hands back parts of what it was given has made an edit of that.
  const kept = problem === undefined ? { value: handed } : await afterEdit(schema, stored, value, handed);
  if (kept) return adopt(kept.value, limits, "its write to", key, value);
  throw new PactError("write_invalid", `its write to ${quote(key)} ${problem}. Give both graphs the same key.`);
}

function fold(reduce: Reducer, key: string, view: View, updates: readonly unknown[], limits: RunLimits): Change {
  let reduced: Reduced;
  try {
    reduced = reduceAll(reduce, view, key, updates);
  } catch (cause) {
    throw new PactError("write_invalid", `the reducer of ${quote(key)} threw: ${messageOf(cause)}`, { cause });
  }
  // The size limit is on each update. What they add up to may be larger.
  const bounds = { valueDepth: limits.valueDepth, valueBytes: Infinity };
  const what = "the reduced value of";
  if ("value" in reduced) return { key, value: adopt(reduced.value, bounds, what, key, view.get(key)?.value) };
  return { key, patches: [{ op: "append", path: [], value: adopt(reduced.appended, bounds, what, key) as unknown[] }] };
}
