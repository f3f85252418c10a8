import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { PactError } from "pactgraph";
import { parseJson } from "pactgraph/authoring";
import { readFromModel } from "./from-model.ts";

const FENCE = "```";

/** Reads a reply as JSON of a given shape. Throws `model_output_invalid`, with the reply in `details.raw`. */
export function parseReply<Reply>(
  raw: string,
  schema: Schema<unknown, Reply>,
): Promise<{ input: unknown; value: Reply }> {
  const json = jsonIn(raw) ?? refuseReply(raw, "is not JSON");
  return readFromModel(schema, json.value).then((checked) =>
    checked.problem === undefined ? checked : refuseReply(raw, `misses the output schema: ${checked.problem}`),
  );
}

function refuseReply(raw: string, problem: string): never {
  const remedy = "The reply is in details.raw. Give the node a retry, or describe the shape in its prompt.";
  throw new PactError("model_output_invalid", `the model's reply ${problem}. ${remedy}`, { details: { raw } });
}

/** The JSON of a reply, bare or in a code fence. */
export function jsonIn(raw: string): { value: unknown } | undefined {
  return parseJson(raw.trim()) ?? parseJson(insideFence(raw));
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
