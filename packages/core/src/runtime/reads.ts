import { PactError } from "../errors.ts";
import type { Recheck, VisitCode } from "../graph/code.ts";
import type { Awaitable } from "../journal/journal.ts";
import type { RunLimits } from "../limits.ts";
import { adopt } from "../state/adopt.ts";
import type { Fields } from "../state/containers.ts";
import type { View } from "../state/envelope.ts";
import type { KeyUse } from "../state/reference.ts";
import { describeIssues, type SchemaResult, validate } from "../state/schema.ts";
import { quote } from "../wording.ts";
import type { VisitSite } from "./host.ts";

/** The present values of some keys, and nothing else. */
export function pick(view: View, uses: readonly KeyUse[]): Fields {
  let values: Fields = {};
  for (const { key } of uses) {
    // An absent key named "constructor" must read as absent, and "__proto__" must be a field like any other.
    if (key in Object.prototype) values = Object.setPrototypeOf(values, null);
    const entry = view.get(key);
    if (entry !== undefined) values[key] = entry.value;
  }
  return values;
}

/** Checks the values that reached a node under another schema than its graph's, starting at check number `from`. */
export function recheck(code: VisitCode, site: VisitSite, state: Fields, limits: RunLimits, from = 0): Awaitable<void> {
  if (from === code.rechecks.length) return;
  const { key, schema, depth } = code.rechecks[from] as Recheck;
  const entry = site.view.get(key);
  if (entry === undefined || (depth !== Infinity && entry.writer?.startsWith(prefixOf(site.path, depth)))) {
    return recheck(code, site, state, limits, from + 1);
  }
  const accept = (result: SchemaResult): Awaitable<void> => {
    if (result.issues) {
      const problem = describeIssues(result.issues);
      throw new PactError("input_invalid", `the value handed in as ${quote(key)} misses its schema: ${problem}`);
    }
    state[key] = adopt(result.value, limits, "the value of", key, state[key]);
    return recheck(code, site, state, limits, from + 1);
  };
  const checking = validate(schema, state[key]);
  return checking instanceof Promise ? checking.then(accept) : accept(checking);
}

function prefixOf(path: string, depth: number): string {
  return `${path.split("/", depth).join("/")}/`;
}
