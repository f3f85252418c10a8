// createAgent with a checkpointer, which stores each step before the next starts. Tokens are read as objects.
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { ChatOpenAI } from "@langchain/openai";
import { createAgent, tool } from "langchain";
import { poolOf } from "../postgres/database.ts";
import { isPostgres, MOST_REPLIES } from "./side.ts";
import { toolsOf } from "./tools.ts";

async function checkpointerOf(database) {
  const saver = isPostgres(database) ? new PostgresSaver(poolOf(database)) : SqliteSaver.fromConnString(database);
  await saver.setup();
  saver.db?.pragma("synchronous = NORMAL");
  return saver;
}

function entriesOf({ type, text, tool_calls = [], tool_call_id }) {
  if (type === "human") return [{ kind: "user", text }];
  if (type === "tool") return [{ kind: "result", id: tool_call_id, text }];
  const calls = tool_calls.map(({ id, name, args }) => ({ kind: "call", id, name, args }));
  return text ? [{ kind: "assistant", text }, ...calls] : calls;
}

export async function open(script, places) {
  const configuration = { baseURL: places.model };
  const agent = createAgent({
    model: new ChatOpenAI({ model: "replay", apiKey: "none", configuration, useResponsesApi: false }),
    tools: toolsOf(script).map(({ name, description, input, call }) =>
      tool(call, { name, description, schema: input }),
    ),
    systemPrompt: script.system,
    checkpointer: await checkpointerOf(places.database),
  });
  const settings = { streamMode: "messages", durability: "sync", recursionLimit: 2 * MOST_REPLIES };
  return {
    async say(thread_id, content, hear) {
      const input = { messages: [{ role: "user", content }] };
      for await (const [{ type, text }] of await agent.stream(input, { ...settings, configurable: { thread_id } }))
        if (type === "ai" && text) hear(text);
    },
    async history(thread_id) {
      const { values } = await agent.graph.getState({ configurable: { thread_id } });
      return values.messages.flatMap(entriesOf);
    },
  };
}
