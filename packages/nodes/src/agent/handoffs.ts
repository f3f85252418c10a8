// The tools by which a model hands the conversation to someone else.
import { type Message, node, type ToolCall, type ToolOffer } from "pactgraph";
import { isObject } from "../shape.ts";
import { refuseSpec } from "../spec.ts";
import type { Loop } from "./loop.ts";
import { answerTo, errorTo, lastCalls } from "./messages.ts";
import type { Step } from "./wiring.ts";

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

/** The first handoff that a reply asks for is the one that is made. */
function firstOf(handoffs: readonly Handoff[], calls: readonly ToolCall[]): { id: string; name: string } | undefined {
  for (const call of calls) {
    const handoff = handoffs.find(({ offer }) => offer.name === call.name);
    if (handoff) return { id: call.id, name: handoff.name };
  }
  return undefined;
}

/** The answer to one of a reply's `calls`, if it asks for a handoff. No provider takes a call that has none. */
export function answerToTransfer({ handoffs }: Loop, call: ToolCall, calls: readonly ToolCall[]): Message | undefined {
  const made = firstOf(handoffs, [call]) && firstOf(handoffs, calls);
  if (made === undefined) return undefined;
  if (made.id === call.id) return answerTo(call.id, `Transferred to ${made.name}.`);
  return errorTo(call.id, `The conversation has already been transferred to ${made.name}.`);
}

/** Comes once every call of a reply has its answer. */
export function handOff({ state, messages, handoffs }: Loop): Step {
  const exits = Object.fromEntries(handoffs.map(({ name }) => [`to:${name}`, name]));
  const decide = node(state, {
    kind: "conditional",
    reads: [messages],
    outcomes: ["stay", ...(Object.keys(exits) as "to"[])],
    run: ({ [messages]: conversation }, { exit }) => {
      const made = firstOf(handoffs, lastCalls(conversation));
      return made ? exit[`to:${made.name}` as "to"]() : exit.stay();
    },
  });
  return { name: "handoff", node: decide, edges: { stay: "think", ...exits } };
}
