// What becomes of a call once untrusted content is in the conversation. The scheduler holds each call to the same rule.
import type { Capability, ContractSpec } from "pactgraph";
import { hasEffects } from "pactgraph/internal/library";
import type { Loop } from "./loop.ts";
import type { AgentSpec } from "./options.ts";
import type { Slot } from "./slots.ts";

export const REFUSED_AS_UNTRUSTED =
  "This call was refused, as the tool has effects and the conversation now holds content from an untrusted source. " +
  "Go on without it, and tell the user what was not done.";

/** `sources` are those of the node that dispatches the call. Gives nothing for a call that goes as ever. */
export function restraintOn(
  { afterUntrusted }: Loop,
  { acceptsUntrusted }: Slot,
  tool: Capability,
  sources: readonly string[],
): AgentSpec["afterUntrusted"] {
  return sources.length > 0 && hasEffects(tool) && !acceptsUntrusted ? afterUntrusted : undefined;
}

/** Whether a tool has effects is known only once preflight has chosen it. */
export function mayNeedClearing({ afterUntrusted }: Loop, { acceptsUntrusted }: Slot): boolean {
  return afterUntrusted === "ask" && !acceptsUntrusted;
}

/** For the contract of the node that makes the call. It names all that the node reads. */
export function waiverFor(slot: Slot): ContractSpec {
  const keys = ["toolCall", ...slot.bind.map(({ key }) => key)];
  return slot.acceptsUntrusted ? { acceptsUntrusted: { keys, route: true } } : {};
}
