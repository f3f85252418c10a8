// The tools by which a model hands the conversation to someone else.
import type { ToolOffer } from "pactgraph";
import { isObject } from "../shape.ts";
import { refuseSpec } from "../spec.ts";

export interface Handoff {
  /** The agent's outcome. */
  readonly name: string;
  readonly offer: ToolOffer;
}

/** With its prefix, the longest that providers take as a tool's name. */
const NAME = /^[\w-]{1,52}$/;

export function handoffsFrom(given: Readonly<Record<string, string>>): Handoff[] {
  refuseSpec("An agent", [!isObject(given) && "needs handoffs like { billing: description }."]);
  return Object.entries(given).map(([name, description]) => {
    refuseSpec(`An agent's handoff ${JSON.stringify(name)}`, [
      !NAME.test(name) && "needs a name of 1 to 52 letters, digits, _ or -.",
      ["done", "failed"].includes(name) && "has the name of one of the agent's own outcomes. Rename it.",
      typeof description !== "string" && "needs a description that is a string.",
    ]);
    const inputSchema = { type: "object", properties: {}, additionalProperties: false };
    return { name, offer: { name: `transfer_to_${name}`, description, inputSchema } };
  });
}
