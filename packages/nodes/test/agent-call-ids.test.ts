import { createRegistry, execute, graph, key, type Message, map, memoryJournal, parallel, seal } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { call, opening, spy } from "./support/desk.ts";

const state = {
  chat: messagesKey({ memoryClass: "thread" }),
  items: key(z.array(z.number()), { default: [1, 2, 3] }),
  item: key(z.number()),
};
const read = spy("read");
const idsIn = (chat: readonly Message[]) => chat.flatMap(({ toolCalls = [] }) => toolCalls.map(({ id }) => id));
const answersIn = (chat: readonly Message[]) => chat.flatMap(({ toolCallId }) => toolCallId ?? []);

function numberingFromZero() {
  const brain = fakeModel("brain", ({ messages }) =>
    messages.at(-1)?.role === "user" ? [call("read", { path: "a" }, "call_0")] : "Done.",
  );
  return { brain, helper: agent(state, { messages: "chat", model: brain, tools: [read] }) };
}

test.each([
  ["parallel", 4],
  ["map", 6],
])("ids are unique over two turns of agents in a %s", async (kind, count) => {
  const { brain, helper } = numberingFromZero();
  const readingItem = agent(state, { messages: "chat", model: brain, tools: [read], reads: ["item"] });
  const all = (
    kind === "map" ? map(state, { over: "items", as: "item", each: readingItem }) : parallel({ a: helper, b: helper })
  ) as typeof helper;
  const turn = { name: "turn", input: ["chat"], output: ["chat"], start: "all", edges: { all: "done" } } as const;
  const sealed = seal(graph(state, { ...turn, nodes: { all } }));
  const options = { thread: "t", journal: memoryJournal(), registry: createRegistry([brain, read]) };
  await execute(sealed, { chat: opening }, options);
  const run = await execute(sealed, { chat: opening }, options);
  const chat = run.envelope.get("chat")?.value as Message[];
  expect(new Set(idsIn(chat)).size).toBe(count);
  expect(answersIn(chat)).toEqual(idsIn(chat));
  for (const id of idsIn(chat)) expect(id).toMatch(/^[a-z0-9]{9}$/i);

  // A provider may have stored or signed its own id, so it gets that back, though never twice.
  for (const { messages } of brain.calls.filter(({ messages }) => messages.length > 1)) {
    const sent = idsIn(messages);
    expect([sent[0], new Set(sent).size, answersIn(messages)]).toEqual(["call_0", sent.length, sent]);
  }
});

test("outside a fork, an unused id is kept", async () => {
  const { brain, helper } = numberingFromZero();
  const run = await execute(seal(helper), { chat: opening }, { registry: createRegistry([brain, read]) });
  expect(run).toHaveProperty("output.chat.1.toolCalls", [{ id: "call_0", name: "read", args: { path: "a" } }]);
});
