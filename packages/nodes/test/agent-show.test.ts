import { createRegistry, execute, key, type Message, seal } from "pactgraph";
import { agent, keepLast } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { call, desk, opening, spy, state, WRITES } from "./support/desk.ts";

const ROW = { status: "shipped", note: "private" };

async function answerWith(show: unknown, result: unknown, spec: Parameters<typeof spy>[1] = {}) {
  const tool = spy("order", { ...WRITES, ...spec }, () => result);
  const { start, told } = desk([tool], [[call("order")]], {
    tools: [{ tool, show, approve: false } as never],
    maxResultBytes: 1000,
  });
  const run = await start();
  if (run.status !== "completed") throw new Error(`The run is ${run.status}.`);
  expect(told()).toEqual([expect.not.objectContaining({ shown: expect.anything() })]);
  return run.output.chat[2] as Message;
}

const deep = JSON.parse(`${"[".repeat(300)}${"]".repeat(300)}`);

test.each<[string, unknown, unknown, unknown]>([
  ["true gives the result", true, ROW, ROW],
  ["true leaves text as text", true, "42", "42"],
  ["true gives text for JSON that is too deep to store", true, deep, JSON.stringify(deep)],
  ["a function picks", ({ status }: typeof ROW) => ({ status }), ROW, { status: "shipped" }],
  ["an async function picks", async ({ status }: typeof ROW) => status, ROW, "shipped"],
  ["it becomes JSON", () => [new Date(0), new Set([1n]), new URL("a:b")], ROW, [new Date(0).toJSON(), ["1"], "a:b"]],
])("show: %s", async (_, show, result, shown) => {
  expect((await answerWith(show, result)).shown).toEqual(shown);
});

test.each<[string, unknown]>([
  ["no rule", undefined],
  ["false", false],
  ["a function that throws", () => JSON.parse("{")],
  ["a function that rejects", () => Promise.reject(new Error("no"))],
  ["a value that is too large", () => "x".repeat(1000)],
  ["a value that is too deep", () => deep],
])("nothing is shown, and nothing fails, with %s", async (_, show) => {
  expect(await answerWith(show, ROW)).toEqual({ role: "tool", toolCallId: "order", content: JSON.stringify(ROW) });
});

test("show: true keeps hidden what toText hides, and only the rule can show", async () => {
  expect((await answerWith(true, ROW, { toText: () => '{"status":"shipped"}' })).shown).toEqual({ status: "shipped" });
  expect(await answerWith(false, ROW, { toMessage: () => ({ content: "", shown: ROW }) })).not.toHaveProperty("shown");
  const failed = await answerWith(true, ROW, { toMessage: () => ({ content: "private", isError: true }) });
  expect(failed).not.toHaveProperty("shown");
});

test("a show of another type is refused", async () => {
  await expect(answerWith("yes", ROW)).rejects.toMatchObject({ code: "contract_invalid" });
});

test("keepLast does not count what is shown", () => {
  const chat: Message[] = [...opening, { role: "assistant", content: "", shown: "x".repeat(1000) }];
  expect(keepLast({ tokens: 100, count: (message) => JSON.stringify(message).length })(chat)).toEqual(chat);
});

test("a structured reply is marked as not shown", async () => {
  const brain = fakeModel("brain", ['{"risk":9}']);
  const keys = { ...state, verdict: key(z.object({ risk: z.number() })) };
  const sealed = seal(agent(keys, { messages: "chat", model: brain, tools: [], output: "verdict" }));
  const run = await execute(sealed, { chat: opening }, { registry: createRegistry([brain]) });
  expect(run).toMatchObject({ output: { chat: [{}, { content: '{"risk":9}', shown: false }], verdict: { risk: 9 } } });
});
