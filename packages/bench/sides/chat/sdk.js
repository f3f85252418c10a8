// The AI SDK's own loop, with no store: a thread is a list in a Map.
import { stepCountIs, streamText, tool } from "ai";
import { replayModel } from "./provider.js";
import { MOST_REPLIES } from "./side.ts";
import { toolsOf } from "./tools.ts";

function entriesOf({ role, content }) {
  if (role === "user") return [{ kind: "user", text: content }];
  return content.map(({ type, text, toolCallId: id, toolName: name, input: args, output }) => {
    if (type === "tool-call") return { kind: "call", id, name, args };
    return type === "tool-result" ? { kind: "result", id, text: output.value } : { kind: "assistant", text };
  });
}

export async function open(script, places) {
  const tools = toolsOf(script).map(({ name, description, input, call }) => [
    name,
    tool({ description, inputSchema: input, execute: call }),
  ]);
  const settings = {
    model: replayModel(places.model),
    system: script.system,
    tools: Object.fromEntries(tools),
    stopWhen: stepCountIs(MOST_REPLIES),
  };
  const threads = new Map();
  return {
    async say(thread, content, hear) {
      const messages = [...(threads.get(thread) ?? []), { role: "user", content }];
      const result = streamText({ ...settings, messages });
      for await (const text of result.textStream) hear(text);
      threads.set(thread, [...messages, ...(await result.response).messages]);
    },
    history: async (thread) => threads.get(thread).flatMap(entriesOf),
  };
}
