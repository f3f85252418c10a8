import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { checkSchema, PactError } from "pactgraph";

const FENCE = "```";

/** Reads a reply as JSON of a given shape. Throws `model_output_invalid`, with the reply in `details.raw`. */
export async function parseReply<Reply>(raw: string, schema: Schema<unknown, Reply>): Promise<Reply> {
  const json = parse(raw.trim()) ?? parse(insideFence(raw));
  const checked = json && (await checkSchema(schema, json.value));
  if (checked && checked.problem === undefined) return checked.value;
  const problem = checked ? `misses the output schema: ${checked.problem}` : "is not JSON";
  const remedy = "The reply is in details.raw. Give the node a retry, or describe the shape in its prompt.";
  throw new PactError("model_output_invalid", `the model's reply ${problem}. ${remedy}`, { details: { raw } });
}

function parse(text: string): { value: unknown } | undefined {
  try {
    return { value: JSON.parse(text) };
  } catch {
    return undefined;
  }
}

/** From the first fence to the last, since the JSON's own strings may hold fences and words may stand around it. */
function insideFence(text: string): string {
  const [first, last] = [text.indexOf(FENCE), text.lastIndexOf(FENCE)];
  return first === last
    ? ""
    : text
        .slice(first, last)
        .replace(/^`+ ?(json\w?)?/i, "")
        .replace(/`{1,8}$/, "");
}
