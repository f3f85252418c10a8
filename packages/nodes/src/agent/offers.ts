// An agent's tools as its model sees them, and the way back from a model's call to a tool's arguments.
import { isDeepStrictEqual } from "node:util";
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { type Capability, checkSchema, type JsonSchema, type ToolOffer, toJsonSchema } from "pactgraph";
import { isObject } from "../shape.ts";
import { claimName, type Slot } from "./slots.ts";
import { visibleJson } from "./text.ts";

export interface Available {
  readonly node: string;
  readonly tool: Capability;
}

/** The tools that preflight chose, by the name under which each is offered. */
export function availableTools(
  slots: readonly Slot[],
  chosenFor: (node: string) => readonly Capability[],
): Map<string, Available> {
  const available = new Map<string, Available>();
  const names = new Set<string>();
  const seen = new Set<Capability>();
  for (const { node, label } of slots) {
    const [tool] = chosenFor(node);
    if (tool && seen.has(tool)) continue;
    // A missing tool keeps its name, or after a resume a call that was meant for it could reach another.
    const name = claimName(tool?.name ?? label, names);
    if (tool === undefined) continue;
    seen.add(tool);
    available.set(name, { node, tool });
  }
  return available;
}

export function offerOf(name: string, tool: Capability): ToolOffer {
  const { description } = tool;
  const schema = inputOf(tool);
  return { name, ...(description && { description }), inputSchema: schema.type === "object" ? schema : wrap(schema) };
}

function inputOf({ input }: Capability): JsonSchema {
  return toJsonSchema(input as Schema) ?? { type: "object" };
}

/** Providers take only objects as arguments. A reference into the schema must follow it to its new place. */
function wrap(schema: JsonSchema): JsonSchema {
  const { $schema, definitions, $defs, ...input } = JSON.parse(JSON.stringify(schema), (field, value) =>
    field === "$ref" && typeof value === "string"
      ? value.replace(/^#(?=$|\/(?!definitions\/|\$defs\/))/, "#/properties/input")
      : value,
  );
  const shared = { ...($schema && { $schema }), ...(definitions && { definitions }), ...($defs && { $defs }) };
  return { ...shared, type: "object", properties: { input }, required: ["input"], additionalProperties: false };
}

/** What to call the tool with, and what its schema will make of that, as JSON: `exact` unless that varies. */
export async function checkArguments(
  tool: Capability,
  given: unknown,
): Promise<{ args: unknown; shown: string; exact: boolean; problem?: undefined } | { problem: string }> {
  const wrapped = inputOf(tool).type !== "object";
  if (wrapped && !(isObject(given) && "input" in given)) return { problem: 'expected an object with "input"' };
  const args = wrapped ? (given as { input: unknown }).input : given;
  const schema = tool.input as Schema;
  try {
    const checked = await checkSchema(schema, args);
    if (checked.problem !== undefined) return checked;
    const shown = visibleJson(checked.value);
    if (await standsFor(shown, checked.value, schema)) return { args: JSON.parse(shown), shown, exact: true };
    const again = await checkSchema(schema, args);
    return { args, shown, exact: again.problem === undefined && visibleJson(again.value) === shown };
  } catch (thrown) {
    return { problem: thrown instanceof Error ? thrown.message : "the tool's schema threw" };
  }
}

/**
 * The schema runs again at the call, and a default such as a fresh id would then differ from the one shown.
 * So the shown form is what gets passed, wherever the schema makes the same value of it.
 */
async function standsFor(shown: string, value: unknown, schema: Schema): Promise<boolean> {
  try {
    const again = await checkSchema(schema, JSON.parse(shown));
    return again.problem === undefined && isDeepStrictEqual(again.value, value);
  } catch {
    return false;
  }
}
