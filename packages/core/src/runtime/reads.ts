import { PactError } from "../errors.ts";
import type { VisitCode } from "../graph/code.ts";
import type { RunLimits } from "../limits.ts";
import { adopt } from "../state/adopt.ts";
import type { Fields } from "../state/containers.ts";
import type { View } from "../state/envelope.ts";
import type { KeyUse } from "../state/reference.ts";
import { checkSchema } from "../state/schema.ts";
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

/** Checks the values that reached a node under another schema than its graph's. */
export async function recheck(code: VisitCode, site: VisitSite, state: Fields, limits: RunLimits): Promise<void> {
  for (const { key, schema, depth } of code.rechecks) {
    const entry = site.view.get(key);
    if (entry === undefined || (depth !== Infinity && entry.writer?.startsWith(prefixOf(site.path, depth)))) continue;
    const result = await checkSchema(schema, state[key]);
    if (result.problem !== undefined) {
      throw new PactError("input_invalid", `the value handed in as ${quote(key)} misses its schema: ${result.problem}`);
    }
    state[key] = adopt(result.value, limits, "the value of", key, state[key]);
  }
}

function prefixOf(path: string, depth: number): string {
  return `${path.split("/", depth).join("/")}/`;
}
