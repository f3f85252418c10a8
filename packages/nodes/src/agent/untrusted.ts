// What becomes of a call once untrusted content is in the conversation. The scheduler holds each call to the same rule.
import type { Capability, ContractSpec } from "pactgraph";
import { isFetched, reachesOutside, visitOf } from "pactgraph/authoring";
import type { CheckedCall } from "./approval.ts";
import type { Loop } from "./loop.ts";
import type { AnyOptions } from "./options.ts";
import { messageOf, type ToolResult } from "./results.ts";
import type { Slot } from "./slots.ts";

const AFTER_UNTRUSTED =
  "This call was refused, as the tool has effects and the conversation now holds content from an untrusted source.";
const GO_ON = "Go on without it, and tell the user what was not done.";

export const REFUSED_AS_UNTRUSTED = `${AFTER_UNTRUSTED} ${GO_ON}`;
export const REFUSED_FOR_WANT_OF_A_PERSON = `${AFTER_UNTRUSTED} A person could allow it, but this run has neither a journal nor onQuestion. ${GO_ON}`;

/** `context` is that of the node that dispatches the call. Gives nothing for a call that goes as ever. */
export function restraintOn(
  { afterUntrusted = "ask" }: Loop,
  slot: Slot,
  tool: Capability,
  context: { readonly sources: readonly string[] },
): AnyOptions["afterUntrusted"] {
  return context.sources.length > 0 && reachesOutside(tool) && !slot.acceptsUntrusted ? afterUntrusted : undefined;
}

/** Even where only plain code has handled it, such a value may be an outsider's address. */
export function bindsOutsideContent({ bind }: Slot, context: object): boolean {
  return bind.some(({ key }) => visitOf(context).trustIn(key).isFromOutside);
}

/** For the contract of the node that makes the call. It names all that the node reads. */
export function waiverFor(slot: Slot): ContractSpec {
  const keys = ["toolCall", ...slot.bind.map(({ key }) => key)];
  return slot.acceptsUntrusted ? { acceptsUntrusted: { keys, route: true } } : {};
}

/** A provider fetches an attached URL, so a tool that hands back the one it was given would carry data out unseen. */
export function withoutSteeredUrls(result: ToolResult, call: CheckedCall, slot: Slot, context: object): ToolResult {
  const { attachments = [], ...message } = messageOf(result);
  const isSeen = call.question !== undefined || call.isQuoted || slot.acceptsUntrusted;
  if (isSeen || !attachments.some(isFetched) || !visitOf(context).trustIn("toolCall").isUntrusted) return result;
  const content = `${message.content}\n[An attached URL was left out, as untrusted content may have chosen it.]`;
  return messageOf({ ...message, content, attachments: attachments.filter((file) => !isFetched(file)) });
}
