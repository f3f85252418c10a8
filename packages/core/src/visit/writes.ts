// Holds what a node hands back to its contract and to its keys' schemas. Nothing here changes the state.

import { isDraftable } from "immer";
import { type Awaitable, andThen } from "../awaitable.ts";
import type { ContextPolicy } from "../contract/contract.ts";
import { messageOf, PactError } from "../errors.ts";
import type { VisitCode } from "../graph/code.ts";
import { ExitValue } from "../graph/exit.ts";
import type { VisitPlan } from "../graph/plan.ts";
import type { RunLimits } from "../limits.ts";
import type { Change } from "../scheduler/transition.ts";
import { adopt } from "../state/adopt.ts";
import { type Fields, isPlainObject } from "../state/containers.ts";
import { EditRecipe } from "../state/edit.ts";
import type { View } from "../state/envelope.ts";
import type { KeyDefinition } from "../state/key.ts";
import { lend, storedValues, unlend } from "../state/loan.ts";
import { byteSize, largestCollection } from "../state/measure.ts";
import type { KeyUse } from "../state/reference.ts";
import { describeIssues, mayTransform, type SchemaResult, validate } from "../state/schema.ts";
import { afterEdit, findRepeat, type Made, sameValue } from "../state/transforms.ts";
import { didYouMean, list, quote } from "../wording.ts";
import type { Attempt } from "./attempt.ts";
import { madeIn } from "./reads.ts";

const NO_WRITES: Fields = Object.freeze({});

/** What the writes of a visit may have been made from. */
export interface Materials {
  readonly view: View;
  /** The node's reads, as it was given them. */
  readonly state: Fields;
  /** Absent for a resolution. */
  readonly attempt?: Attempt;
}

/** One write of a visit, on its way through its key's schema. */
interface ProposedWrite extends KeyUse {
  readonly code: VisitCode;
  readonly materials: Materials;
  readonly definition: KeyDefinition;
  readonly candidate: unknown;
  /** The stored value that the candidate was made from, if it was. */
  readonly base: unknown;
  readonly edited: boolean;
  readonly limits: RunLimits;
}

/** Checks what a node returned, and gives it back as an exit. */
export function checkExit({ outcomes }: VisitPlan, returned: unknown): ExitValue {
  if (!(returned instanceof ExitValue)) {
    throw new PactError(
      "boundary_violation",
      `it returned no exit. End it with \`return exit.${outcomes[0]}(writes)\`.`,
    );
  }
  if (outcomes.includes(returned.outcome)) return returned;
  const hint = didYouMean(returned.outcome, outcomes);
  throw new PactError(
    "unrouted_outcome",
    `${quote(returned.outcome)} is not among its outcomes ${list(outcomes)}.${hint}`,
  );
}

/** The checked and frozen writes of a visit: a `value` for each plain key, an `update` for each key with a reducer. */
export function checkWrites(
  code: VisitCode,
  materials: Materials,
  given: unknown,
  limits: RunLimits,
): Awaitable<Change[]> {
  const writes = checkBoundary(code.plan, given ?? NO_WRITES);
  let settled = true;
  const changes = code.plan.writes.map((use) => {
    if (use.optional && !Object.hasOwn(writes, use.key)) return undefined;
    const change = checkWrite(code, materials, use, writes[use.key], limits);
    if (change instanceof Promise) {
      settled = false;
      // A later write may throw before anyone has waited for this one.
      change.catch(() => {});
    }
    return change;
  });
  const withoutGaps = (all: (Change | undefined)[]): Change[] => all.filter((change) => change !== undefined);
  return settled ? withoutGaps(changes as (Change | undefined)[]) : Promise.all(changes).then(withoutGaps);
}

function checkBoundary({ writes: declared }: VisitPlan, writes: unknown): Fields {
  if (!isPlainObject(writes)) {
    throw new PactError("boundary_violation", "its writes are not a plain object. Pass { key: value } to the exit.");
  }
  let found = 0;
  let missing: string | undefined;
  for (const { key, optional } of declared) {
    if (Object.hasOwn(writes, key)) found++;
    else if (!optional) missing ??= key;
  }
  const written = Object.keys(writes);
  if (written.length > found) {
    const names = new Set(declared.map(({ key }) => key));
    const stray = written.find((key) => !names.has(key));
    const hint = didYouMean(stray, names) || " Declare it, or leave it out.";
    throw new PactError("boundary_violation", `it wrote ${quote(stray)}, which is not in its writes.${hint}`);
  }
  if (missing === undefined) return writes;
  const remedy = `Write it, or declare it as ${quote(`${missing}?`)}.`;
  throw new PactError("boundary_violation", `it promised to write ${quote(missing)}, but left it out. ${remedy}`);
}

function checkWrite(
  code: VisitCode,
  materials: Materials,
  use: KeyUse,
  written: unknown,
  limits: RunLimits,
): Awaitable<Change | undefined> {
  const { key, optional } = use;
  const definition = code.keys.get(key) as KeyDefinition;
  const edited = written instanceof EditRecipe;
  // A value that is written back as it was read counts as an edit, so that its schema does not transform it again.
  const mayBuildOnStored = edited || (typeof written === "object" && !definition.reduce);
  const stored = mayBuildOnStored ? presentValue(materials, key) : undefined;
  const lent = stored === undefined ? undefined : materials.state[key];
  const base = edited || written === lent ? stored : undefined;
  // Edit the node's own copy if it is unchanged: a Map or a Set finds a Date by identity, and the node holds those.
  const candidate = edited
    ? applyEdit(written, key, definition, unlend(lent) === stored ? lent : lend(stored))
    : written;
  const write = { code, materials, key, optional, definition, candidate, base, edited, limits };
  const checking = validate(definition.schema, candidate);
  if (!(checking instanceof Promise)) return accept(write, checking);
  const threw = (cause: unknown): never => {
    // A recursive schema overflows the stack on a value that is past the limit of depth. Name the real cause.
    adopt(candidate, limits, "its write to", key);
    throw new PactError("write_invalid", `the schema of ${quote(key)} threw: ${messageOf(cause)}`, { cause });
  };
  return checking.catch(threw).then((result) => accept(write, result));
}

/** As the node has read it, if it has: on its way into a subgraph, a schema may have changed it. */
function presentValue({ view, state }: Materials, key: string): unknown {
  return Object.hasOwn(state, key) ? storedValues(state)[key] : view.get(key)?.value;
}

function accept(write: ProposedWrite, result: SchemaResult): Awaitable<Change | undefined> {
  const { key, candidate } = write;
  if (result.issues) {
    if (candidate === undefined && write.optional) return undefined;
    const problem = describeIssues(result.issues);
    throw new PactError("write_invalid", `its write to ${quote(key)} misses the schema: ${problem}`);
  }
  if (write.base === undefined) return keepNew(write, result.value);
  return sameValue(result.value, candidate) ? keep(write, candidate) : keepTransformedEdit(write, result.value);
}

function keepNew(write: ProposedWrite, output: unknown): Awaitable<Change> {
  const change = keep(write, output);
  const { code, materials, key, definition, candidate } = write;
  const { state, attempt } = materials;
  if (output === candidate || !mayTransform(definition.schema)) return change;
  const seen = (): Made[] => madeIn(code, state, attempt);
  return andThen(findRepeat(definition.schema, candidate, output, seen), (problem) => {
    if (problem === undefined) return change;
    const remedy = "Use `edit` to leave that part alone, or keep the transform only where the value first enters.";
    throw new PactError("write_invalid", `its write to ${quote(key)} ${problem}. ${remedy}`);
  });
}

async function keepTransformedEdit(write: ProposedWrite, transformed: unknown): Promise<Change> {
  const kept = await afterEdit(write.definition.schema, write.base, write.candidate, transformed);
  if (kept) return keep(write, kept.value);
  const problem = `its edit of ${quote(write.key)} touches a part that the schema transforms, which could then happen twice.`;
  throw new PactError("write_invalid", `${problem} Write the whole value, in the form that the schema takes.`);
}

function keep({ code: { plan }, key, definition, base, edited, limits }: ProposedWrite, accepted: unknown): Change {
  const value = adopt(accepted, limits, "its write to", key, base);
  checkPolicy(plan.contract.contextPolicy, key, value);
  if (edited && plan.flow) return { key, value, edited };
  return definition.reduce ? { key, update: value } : { key, value };
}

function applyEdit(recipe: EditRecipe, key: string, { reduce }: KeyDefinition, current: unknown): unknown {
  if (!reduce && isDraftable(current)) return recipe.applyTo(current);
  const reason = reduce ? "has a reducer" : current === undefined ? "has no value yet" : "holds nothing with parts";
  throw new PactError("write_invalid", `it cannot edit ${quote(key)}, which ${reason}. Write a value instead.`);
}

function checkPolicy({ maxEntryBytes, maxCollectionItems }: ContextPolicy, key: string, value: unknown): void {
  const past = (bound: string): PactError =>
    new PactError("boundary_violation", `its write to ${quote(key)} is past its ${bound}. Write less, or raise that.`);
  if (maxEntryBytes !== undefined && byteSize(value, maxEntryBytes) > maxEntryBytes) {
    throw past(`maxEntryBytes of ${maxEntryBytes}`);
  }
  if (maxCollectionItems !== undefined && largestCollection(value) > maxCollectionItems) {
    throw past(`maxCollectionItems of ${maxCollectionItems}`);
  }
}
