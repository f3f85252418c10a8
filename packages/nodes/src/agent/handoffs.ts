// What happens when a model calls a tool that hands the conversation to someone else.
import { type Message, node, type ToolCall } from "pactgraph";
import type { Handoff } from "./handoff-offers.ts";
import type { Loop } from "./loop.ts";
import { answerTo, errorTo, lastCalls } from "./messages.ts";
import type { WiredNode } from "./wiring.ts";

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
export function handOff({ state, messages, handoffs }: Loop): WiredNode {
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
