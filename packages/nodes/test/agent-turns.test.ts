import { createRegistry, defineTool, execute, graph, key, memoryJournal, node, type RunEvent, seal } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { crashAtEveryWrite, fakeModel, runNode } from "pactgraph/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { call, opening } from "./support/desk.ts";
import { bind, CUSTOMER, input, refunding, shop, state, tools } from "./support/shop.ts";

const looking = (order: string) => call("lookup", { order }, order);
const transfer = (name: string) => call(`transfer_to_${name}`, {});
const handoffs = { billing: "Invoices", legal: "Contracts" };

test("system and prepare see what the agent reads, and the stored conversation is left alone", async () => {
  const desk = shop([], {
    tools: [],
    reads: ["customerId", "tone"],
    system: (values: object) => JSON.stringify(values),
    prepare: async (all: unknown[], { tone }: { tone: string }) => [{ role: "user", content: `${all.length} ${tone}` }],
  });
  expect(await desk.start()).toMatchObject({ output: { chat: [...opening, { content: "Bye." }] } });
  expect(desk.brain.calls).toEqual([
    { system: `{"customerId":"${CUSTOMER}","tone":"brief"}`, messages: [{ role: "user", content: "1 brief" }] },
  ]);
});

test.each([
  [{ system: () => 1 }, "`system` must return a string"],
  [{ prepare: () => ["Hi"] }, "`prepare` must return the messages"],
])("a function that gives the wrong thing fails by name", async (spec, message) => {
  const run = await shop([], { tools: [], ...spec }).start();
  expect(run).toMatchObject({ error: { node: "think", message: expect.stringContaining(message) } });
});

test("calls run together up to the limit, and their results keep the order of the calls", async () => {
  const open: (() => void)[] = [];
  let most = 0;
  const lookup = defineTool({
    name: "lookup",
    effects: [],
    input: z.object({ order: z.string() }),
    call: async ({ order }) => {
      await new Promise<void>((resolve) => {
        most = Math.max(most, open.push(resolve));
        if (open.length === 3)
          setImmediate(() =>
            open
              .splice(0)
              .reverse()
              .map((finish) => finish()),
          );
      });
      return order;
    },
  });
  const desk = shop([[..."abcdef"].map(looking)], { tools: [lookup], toolConcurrency: 3 });
  await desk.start();
  expect([most, desk.told()]).toEqual([3, [..."abcdef"]]);
});

test.each([
  [1, 0],
  [2, 1],
])("with toolConcurrency %i, %i calls pass those that wait", async (toolConcurrency, passed) => {
  const { refund, paid } = tools();
  const desk = shop([[refunding(200, "a"), refunding(300, "b"), call("nothing"), refunding(1, "c")]], {
    toolConcurrency,
    tools: [{ tool: refund, bind, approve: ({ amount }: { amount: number }) => amount > 100 }],
  });
  const run = await desk.start();
  expect(paid).toHaveLength(passed);
  await desk.answer(await desk.answer(run, false), true);
  expect(desk.told()).toEqual([
    "A person denied this call.",
    "Refunded 300.",
    expect.stringContaining("No tool is named"),
    "Refunded 1.",
  ]);
});

describe.each([1, 4])("with toolConcurrency %i", (toolConcurrency) => {
  test("a reply that misses the output goes back with the reason, and stays out of the conversation", async () => {
    const replies = [[looking("o1")], "Solved!", '{"solved":"yes"}', '```json\n{"solved":true}\n```'];
    const desk = shop(replies, { toolConcurrency, tools: [{ tool: tools().lookup, bind }], output: "result" });
    const run = await desk.start();
    expect(run.envelope.get("result")).toMatchObject({ value: { solved: true }, origin: "llm" });
    expect(run.envelope.get("chat")?.value).toHaveLength(4);
    expect(desk.brain.calls.map(({ outputSchema }) => outputSchema?.required)).toEqual(Array(4).fill(["solved"]));
    expect(desk.brain.calls[3]?.messages.slice(3).map(({ content }) => content)).toEqual([
      "Solved!",
      expect.stringContaining("not JSON"),
      '{"solved":"yes"}',
      expect.stringContaining("at solved"),
    ]);
  });

  test("a handoff waits for the other calls of its reply, and the first one wins", async () => {
    const desk = shop([[transfer("legal"), looking("o1"), transfer("billing")]], {
      toolConcurrency,
      tools: [{ tool: tools().lookup, bind }],
      handoffs,
    });
    const run = await desk.start();
    expect(desk.brain.calls[0]?.tools?.at(1)).toMatchObject({ name: "transfer_to_billing", description: "Invoices" });
    expect(run).toMatchObject({ outcome: "legal", visits: { think: 1 } });
    expect(run.envelope.get("chat")?.value).toEqual([
      ...opening,
      expect.objectContaining({ role: "assistant" }),
      { role: "tool", toolCallId: "transfer_to_legal", content: "Transferred to legal." },
      { role: "tool", toolCallId: "o1", content: "o1 is late." },
      {
        role: "tool",
        toolCallId: "transfer_to_billing",
        content: expect.stringContaining("already"),
        isError: true,
        errorCode: "failed",
      },
    ]);
  });

  test.each([
    [1, "visit_cap_exceeded"],
    [9, "node_failed"],
  ])("onFailure hands up the refund that was made (maxTurns %i)", async (maxTurns, code) => {
    const { refund } = tools();
    const model = fakeModel("brain", [[refunding(5)]]);
    const support = agent(state, {
      ...{ messages: "chat", model, reads: ["customerId"], maxTurns, toolConcurrency },
      tools: [{ tool: refund, bind, approve: false }],
      output: "result",
      onFailure: "exit",
    });
    const events: RunEvent[] = [];
    const options = { registry: createRegistry([model, refund]), onEvent: (event: RunEvent) => events.push(event) };
    expect(await runNode(support, input, options)).toEqual({
      outcome: "failed",
      writes: {
        chat: [expect.objectContaining({ role: "assistant" }), expect.objectContaining({ content: "Refunded 5." })],
      },
    });
    expect(events.find((event) => "error" in event)).toMatchObject({ node: "node/think", error: { code } });
  });
});

test("replies that miss the output count as turns", async () => {
  const desk = shop(["a", "b", "c"], { tools: [], output: "result", maxTurns: 2 });
  expect(await desk.start()).toMatchObject({ error: { code: "visit_cap_exceeded" } });
  expect(desk.brain.calls).toHaveLength(2);
});

test.each(['"a"', "a"])("the output's schema is applied once to the reply %s", async (reply) => {
  const model = fakeModel("brain", [reply]);
  const own = { chat: state.chat, word: key(z.string().transform((word) => `${word}!`)) };
  const speaker = agent(own, { messages: "chat", model, tools: [], output: "word" });
  expect((await runNode(speaker, { chat: opening }, { registry: createRegistry([model]) })).writes.word).toBe("a!");
});

test("the output may be read after done, but not after a handoff", () => {
  const support = agent(state, { messages: "chat", model: fakeModel("m", []), tools: [], output: "result", handoffs });
  const file = node(state, { reads: ["result"], run: (_, { exit }) => exit.done() });
  const desk = (legal: "file" | "done") =>
    graph(state, {
      name: "desk",
      nodes: { support, file },
      start: "support",
      edges: { support: { done: "file", billing: "done", legal }, file: "done" },
    });
  expect(() => seal(desk("done"))).not.toThrow();
  expect(() => seal(desk("file"))).toThrow("leaves it unwritten");
});

test.each(["by itself", "in a graph"])("an agent that is sealed %s keeps its thread's conversation", async (how) => {
  const model = fakeModel("brain", ({ messages }) => `${messages.length}`);
  const own = { chat: messagesKey({ memoryClass: "thread" }) };
  const reply = agent(own, { messages: "chat", model, tools: [] });
  const around = graph(own, {
    name: "turn",
    input: ["chat"],
    nodes: { reply },
    start: "reply",
    edges: { reply: "done" },
  });
  const turn = seal(how === "by itself" ? reply : (around as typeof reply));
  const options = { thread: "t", journal: memoryJournal(), registry: createRegistry([model]) };
  await execute(turn, { chat: opening }, options);
  const { envelope } = await execute(turn, { chat: opening }, options);
  expect(envelope.get("chat")?.value).toMatchObject(["Go.", "1", "Go.", "3"].map((content) => ({ content })));
});

test("a tool cannot take the name of a handoff", async () => {
  const impostor = defineTool({ name: "transfer_to_legal", effects: [], input: z.object({}), call: () => "" });
  const desk = shop([], { tools: [impostor], handoffs: { legal: "Contracts" } });
  await execute(desk.graph, input, desk.options);
  expect(desk.brain.calls[0]?.tools?.map(({ name }) => name)).toEqual(["transfer_to_legal_2", "transfer_to_legal"]);
});

test.each([
  [{ reads: ["custmer"] }, "no such key"],
  [{ reads: "tone" }, "key names"],
  [{ output: "chat" }, "its conversation as its output"],
  [{ output: "outcome" }, "no such key"],
  [{ handoffs: { "two words": "" } }, "letters, digits"],
  [{ handoffs: { done: "" } }, "own outcomes"],
  [{ handoffs: { think: "" } }, "Rename that handoff"],
  [{ handoffs: ["billing"] }, "needs handoffs like"],
  [{ toolConcurrency: 0 }, "whole number"],
  [{ onFailure: "retry" }, "onFailure"],
  [{ prepare: 5 }, "prepare"],
  [{ afterUntrusted: true }, "afterUntrusted"],
])("the options %j are refused", (spec, message) => {
  expect(() => shop([], { tools: [], ...spec })).toThrow(message);
});

test.each([false, true])("parallel calls, an edit and a handoff outlast a crash (power cut: %s)", async (powerCut) => {
  const report = await crashAtEveryWrite(
    () => {
      const { refund, lookup, paid } = tools();
      const first = fakeModel("first", ({ messages }) =>
        messages.length === 1 ? [refunding(250, "a"), looking("o1"), refunding(20, "b")] : [transfer("billing")],
      );
      const second = fakeModel("second", () => '{"solved":true}');
      const support = agent(state, {
        messages: "chat",
        model: first,
        reads: ["customerId"],
        tools: [
          { tool: lookup, bind },
          { tool: refund, bind, approve: ({ amount }) => amount > 100, editable: ["amount"], within: "1d" },
        ],
        toolConcurrency: 4,
        handoffs: { billing: "Invoices" },
      });
      const billing = agent(state, { messages: "chat", model: second, tools: [], output: "result" });
      const desk = graph(state, {
        name: "desk",
        input: ["chat", "customerId"],
        output: ["chat", "result?"],
        nodes: { support, billing },
        start: "support",
        edges: { support: { done: "done", billing: "billing" }, billing: "done" },
      });
      return {
        graph: seal(desk),
        input,
        registry: createRegistry([first, second, refund, lookup]),
        answer: () => ({ value: { approved: true, args: { amount: 80 } } }),
        check: (run) => {
          const amounts = paid.map(({ amount }) => amount);
          expect(run.status === "completed" ? [[20, 80]] : [[], [20], [80], [20, 80]]).toContainEqual(amounts);
        },
      };
    },
    { powerCut },
  );
  expect(report.unbroken).toMatchObject({ output: { result: { solved: true } } });
  expect(report.crashes).toBeGreaterThan(report.inDoubt);
});
