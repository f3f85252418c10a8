import { defineTool, execute, graph, key, type Message, model, seal, selectTool } from "pactgraph";
import { agent, messagesKey, retrievalKey, retrieve } from "pactgraph/nodes";
import { expectTypeOf, test } from "vitest";
import { z } from "zod";

const state = { chat: messagesKey(), question: key(z.string()), found: retrievalKey() };
const search = defineTool({
  name: "search",
  effects: [],
  input: z.object({ query: z.string() }),
  call: ({ query }) => [{ text: query, source: "echo" }],
  toText: (passages) => passages.map(({ text }) => text).join("\n"),
});
const brain = model("brain");

test("an agent takes and gives its conversation", async () => {
  const work = agent(state, { messages: "chat", model: brain, tools: [search, selectTool({ name: "read" })] });
  const run = await execute(seal(work), { chat: [{ role: "user", content: "Hi" }] });
  if (run.status === "completed") expectTypeOf(run.output).toEqualTypeOf<{ chat: readonly Message[] }>();
  // @ts-expect-error not its input
  await execute(seal(work), { question: "" });
  // @ts-expect-error this state lacks the conversation
  graph({ question: state.question }, { name: "g", nodes: { work }, start: "work", edges: { work: "done" } });
});

test("an agent's parts are of the right kinds", () => {
  // @ts-expect-error not a conversation
  agent(state, { messages: "question", model: brain, tools: [] });
  // @ts-expect-error a tool is no model
  agent(state, { messages: "chat", model: search, tools: [] });
  // @ts-expect-error a model is no tool
  agent(state, { messages: "chat", model: brain, tools: [brain] });
  // @ts-expect-error no such risk class
  agent(state, { messages: "chat", model: brain, tools: [], approveAbove: "high" });
});

test("retrieve reads a string, writes a retrieval and calls a retriever", () => {
  const find = retrieve(state, { query: "question", into: "found", retriever: search });
  graph(state, { name: "g", nodes: { find }, start: "find", edges: { find: "done" } });
  retrieve(state, { query: "question", into: "found", retriever: selectTool({ name: "search" }) });
  // @ts-expect-error not a string
  retrieve(state, { query: "chat", into: "found", retriever: search });
  // @ts-expect-error not a retrieval
  retrieve(state, { query: "question", into: "question", retriever: search });
  const count = defineTool({ name: "count", effects: [], input: z.object({ query: z.string() }), call: () => 1 });
  // @ts-expect-error gives no passages
  retrieve(state, { query: "question", into: "found", retriever: count });
});
