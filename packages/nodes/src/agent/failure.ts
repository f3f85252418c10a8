// What a model is told of a failure. An error's text may hold hosts, queries or keys, unless it was written to be read.
import { type Capability, DefiniteError, type Message, type PactError, type ToolCall } from "pactgraph";
import { hasEffects, ownMessage } from "pactgraph/authoring";

/** Ends the answer to a call whose tool has reported an error, and cannot say that nothing happened. */
export const UNSURE = "\n[This call may have taken effect in spite of the error. A person must allow another.]";

export function wordFailure(failure: PactError, tool: Capability | undefined, timeoutMs: number | undefined): string {
  const { code, definite, details } = failure;
  if (definite) return ownMessage(failure);
  // An MCP tool's error reply is written to be read.
  if (details?.isError) return `${ownMessage(failure)}\n[It may have taken effect.]`;
  const failed =
    code === "node_timeout" && timeoutMs
      ? `The call did not finish within ${timeoutMs} ms, and failed.`
      : "The call failed.";
  // Any other tool has been in doubt, and a person has said that it failed.
  return tool?.replaySafe && hasEffects(tool) ? `${failed} It may have taken effect.` : failed;
}

/** For what a schema, a `toText` or a `toMessage` has thrown. */
export function reasonOf(thrown: unknown, otherwise = "the schema could not check this"): string {
  return thrown instanceof DefiniteError ? thrown.message : otherwise;
}

/** Whether a call of the same tool, since the user last spoke, ended as `UNSURE`. */
export function mayRepeatEffect({ name }: ToolCall, conversation: readonly Message[]): boolean {
  const unsure = new Set<string | undefined>();
  for (let index = conversation.length - 1; index >= 0; index--) {
    const { role, content, isError, toolCallId, toolCalls } = conversation[index] as Message;
    if (role === "user") break;
    if (isError && content.endsWith(UNSURE)) unsure.add(toolCallId);
    if (unsure.size > 0 && toolCalls?.some((call) => call.name === name && unsure.has(call.id))) return true;
  }
  return false;
}
