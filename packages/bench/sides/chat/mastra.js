// An agent whose memory is the thread's messages, with no titles, recall or working memory. Tokens are read as text.
import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { LibSQLStore } from "@mastra/libsql";
import { Memory } from "@mastra/memory";
import { PostgresStore } from "@mastra/pg";
import { poolOf } from "../postgres/database.ts";
import { replayModel } from "./provider.js";
import { isPostgres, MOST_REPLIES } from "./side.ts";
import { toolsOf } from "./tools.ts";

/** By default the model is sent only the last ten messages. */
const WHOLE_THREAD = 1000;

const entriesOf = ({ role, content }) =>
  content.parts.flatMap(({ type, text, toolInvocation }) => {
    if (type !== "tool-invocation") return type === "text" && text ? [{ kind: role, text }] : [];
    const { toolCallId: id, toolName: name, args, result } = toolInvocation;
    return [
      { kind: "call", id, name, args },
      { kind: "result", id, text: result },
    ];
  });

export async function open(script, { model, database }) {
  const storage = isPostgres(database)
    ? new PostgresStore({ id: "chat", pool: poolOf(database) })
    : new LibSQLStore({ id: "chat", url: `file:${database}` });
  await storage.init();
  const memory = new Memory({ storage, options: { lastMessages: WHOLE_THREAD, generateTitle: false } });
  const tools = toolsOf(script).map(({ name, description, input, call }) => [
    name,
    createTool({ id: name, description, inputSchema: input, execute: call }),
  ]);
  const agent = new Agent({
    id: "desk",
    name: "desk",
    instructions: script.system,
    model: replayModel(model),
    tools: Object.fromEntries(tools),
    memory,
  });
  return {
    async say(thread, text, hear) {
      const reply = await agent.stream(text, { memory: { thread, resource: thread }, maxSteps: MOST_REPLIES });
      for await (const piece of reply.textStream) hear(piece);
    },
    async history(threadId) {
      const { messages } = await memory.recall({ threadId, perPage: false });
      return messages.flatMap(entriesOf);
    },
  };
}
