// What a model is told of a failure. An error's text may hold hosts, queries or keys, unless it was written to be read.
import { type Capability, DefiniteError, type Message, type PactError, type ToolCall } from "pactgraph";
import { errorCodeOf, hasEffects, ownMessage } from "pactgraph/authoring";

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

/** Whether a call of the same tool, since the user last spoke, reported an error and may have acted all the same. */
export function mayRepeatEffect({ name }: ToolCall, conversation: readonly Message[]): boolean {
  const unsure = new Set<string | undefined>();
  for (let index = conversation.length - 1; index >= 0; index--) {
    const message = conversation[index] as Message;
    const { role, toolCallId, toolCalls } = message;
    if (role === "user") break;
    if (errorCodeOf(message) === "unsure") unsure.add(toolCallId);
    if (unsure.size > 0 && toolCalls?.some((call) => call.name === name && unsure.has(call.id))) return true;
  }
  return false;
}
