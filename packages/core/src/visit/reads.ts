import type { Awaitable } from "../awaitable.ts";
import { PactError } from "../errors.ts";
import type { Recheck, VisitCode } from "../graph/code.ts";
import type { RunLimits } from "../limits.ts";
import { adopt } from "../state/adopt.ts";
import type { Fields } from "../state/containers.ts";
import { type Entry, pick } from "../state/envelope.ts";
import type { KeyDefinition } from "../state/key.ts";
import { lend, lendAll, storedValues } from "../state/loan.ts";
import { checkSchema, mayTransform, type Schema } from "../state/schema.ts";
import { type Made, passBetweenSchemas, sameValue } from "../state/transforms.ts";
import { quote } from "../wording.ts";
import type { Attempt } from "./attempt.ts";
import type { VisitSite } from "./host.ts";

const NO_READS: Fields = Object.freeze({});

/** What a node is given to read. */
export function readsOf(code: VisitCode, site: VisitSite, limits: RunLimits): Awaitable<Fields> {
  if (site.node.reads.length === 0) return NO_READS;
  const state = pick(site.view, site.node.reads);
  return code.rechecks.length === 0 ? lendAll(state) : recheck(code, site, state, limits);
}

/** The same reads for another reader, such as the next try. */
export function readAgain(state: Fields): Fields {
  return lendAll(storedValues(state));
}

/** What schemas have changed on its way to a node: an answer, a message, a tool's result or a model's reply. */
const received = new WeakMap<Attempt, Made[]>();

export function noteReceived(attempt: Attempt, schema: Schema, given: unknown, value: unknown): void {
  if (!mayTransform(schema) || sameValue(given, value)) return;
  if (!received.get(attempt)?.push({ schema, value })) received.set(attempt, [{ schema, value }]);
}

/** What a node has read or received, with each schema that may have transformed it on its way there. */
export function madeIn({ keys, rechecks }: VisitCode, state: Fields, attempt?: Attempt): Made[] {
  const read = Object.entries(storedValues(state)).flatMap(([key, value]) => {
    const { schema, reduce } = (keys.get(key) ?? {}) as Partial<KeyDefinition>;
    // The schema of a key with a reducer checks updates, so a scalar total was never transformed by it.
    const made: Made[] = schema && (!reduce || typeof value === "object") ? [{ schema, value }] : [];
    for (let check = rechecks.find((one) => one.key === key); check; check = check.outer) {
      made.push({ schema: check.schema, value });
      if (check.source) made.push({ schema: check.source.schema, value: check.source.inList ? [value] : value });
    }
    return made;
  });
  return [...read, ...((attempt && received.get(attempt)) ?? [])];
}

/** Checks the values that reached a node under another schema than its graph's. */
async function recheck(code: VisitCode, site: VisitSite, state: Fields, limits: RunLimits): Promise<Fields> {
  for (const check of code.rechecks) {
    const { key, schema } = check;
    const entry = site.view.get(key);
    if (entry === undefined || isWrittenInside(check, entry, site)) continue;
    const result = await checkSchema(schema, lend(state[key]));
    if (result.problem !== undefined) {
      throw new PactError("input_invalid", `the value handed in as ${quote(key)} misses its schema: ${result.problem}`);
    }
    if (sameValue(result.value, state[key])) continue;
    let first = check;
    while (first.outer && !isWrittenInside(first.outer, entry, site)) first = first.outer;
    const passed = await passBetweenSchemas(state[key], result.value, schema, first.source ? [first.source] : []);
    state[key] = adopt(passed, limits, "the value of", key, state[key]);
  }
  return lendAll(state);
}

function isWrittenInside({ depth }: Recheck, { writer }: Entry, { path }: VisitSite): boolean {
  return depth !== Infinity && writer?.startsWith(`${path.split("/", depth).join("/")}/`) === true;
}
