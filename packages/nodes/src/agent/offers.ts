// An agent's tools as its model sees them.
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { type Capability, type JsonSchema, PactError, type ToolOffer } from "pactgraph";
import { whenDescribed } from "pactgraph/authoring";
import { jsonFormOf } from "../json-form.ts";
import { bound } from "./bind.ts";
import type { Loop } from "./loop.ts";
import { argumentProblem, claimName, type Slot } from "./slots.ts";

export interface Available {
  readonly slot: Slot;
  readonly tool: Capability;
}

const FINAL = { details: { retryable: false } };

/** The tools that preflight chose, by the name under which each is offered. */
export function availableTools(
  { slots, handoffs }: Loop,
  chosenFor: (node: string) => readonly Capability[],
): Map<string, Available> {
  const available = new Map<string, Available>();
  const names = new Set(handoffs.map(({ offer }) => offer.name));
  // A tool that is listed twice is offered once. A listing with rules comes first, or the other would get around them.
  const owners = new Map<Capability | undefined, Slot>();
  for (const slot of slots.toSorted((a, b) => Number(b.hasRules) - Number(a.hasRules))) {
    const [tool] = chosenFor(slot.node);
    if (!owners.has(tool)) owners.set(tool, slot);
  }
  for (const slot of slots) {
    const [tool] = chosenFor(slot.node);
    if (tool && owners.get(tool) !== slot) continue;
    // A missing tool keeps its name, or after a resume a call that was meant for it could reach another.
    const name = claimName(tool?.name ?? slot.label, names);
    if (tool === undefined) continue;
    // Preflight has said this already, unless the tool's schema had not arrived.
    const problem = argumentProblem(tool, slot);
    if (problem) throw new PactError("contract_invalid", `its tool ${JSON.stringify(tool.id)} ${problem}`, FINAL);
    available.set(name, { slot, tool });
  }
  return available;
}

/** Waits for each promised JSON Schema in which `bind` or `editable` names an argument. */
export async function whenRulesCanBeChecked(
  { slots }: Loop,
  chosenFor: (node: string) => readonly Capability[],
): Promise<void> {
  const naming = slots.filter(({ bind, editable }) => bind.length + editable.length > 0);
  const arrivals = naming.flatMap(({ node }) =>
    chosenFor(node).flatMap(
      ({ id, input }) =>
        whenDescribed(input as Schema)?.catch((cause) => {
          const message = `its tool ${JSON.stringify(id)} has a JSON Schema that failed to load.`;
          throw new PactError("capability_invalid", message, { ...FINAL, cause });
        }) ?? [],
    ),
  );
  await Promise.all(arrivals);
}

export function offerOf(name: string, { tool, slot }: Available): ToolOffer {
  const { description, strict } = tool;
  const schema = inputOf(bound(tool, slot, {}));
  return {
    name,
    ...(description && { description }),
    inputSchema: schema.type === "object" ? schema : wrap(schema),
    ...(strict !== undefined && { strict }),
  };
}

export function inputOf({ input }: Capability): JsonSchema {
  return jsonFormOf(input as Schema) ?? { type: "object" };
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
