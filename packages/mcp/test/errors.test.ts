// A server's libraries send `isError` for whatever a tool throws, also after it has paid.
import { createRegistry, execute, type Message, memoryJournal, type Run, resume, seal } from "pactgraph";
import type { McpOptions } from "pactgraph/mcp";
import { agent, messagesKey } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { describe, expect, test } from "vitest";
import { connect, run } from "./harness.ts";
import { bankOverHttp } from "./servers/bank.ts";

const effects = ["external-state-change"] as const;
const PAY: Message = { role: "user", content: "Pay" };

async function failingHalfway(tools: McpOptions["tools"] = {}) {
  const host = await bankOverHttp();
  host.bank.afterPaying = () => Promise.reject(new Error("No receipt from smtp://app:pw@mail.invalid"));
  return { host, pay: (await connect({ ...host.options, tools })).tool("pay") };
}

async function payingTwice(rules: object, spec: object, tools?: McpOptions["tools"]) {
  const { host, pay } = await failingHalfway(tools);
  const call = [{ type: "tool-call" as const, id: "1", name: "pay", args: {} }];
  const model = fakeModel("payer", [call, call, "Done", call, "Done"]);
  const payer = seal(
    agent({ chat: messagesKey() }, { messages: "chat", model, tools: [{ tool: pay, ...rules }], ...spec }),
  );
  const options = { registry: createRegistry([model, pay]), journal: memoryJournal(), runId: "r" };
  return { host, model, payer, options };
}

const idIn = (paused: Run) => (paused.status === "suspended" ? paused.waiting[0]?.id : undefined) ?? "none";

test("a tool node is in doubt, with the server's words", async () => {
  const { pay } = await failingHalfway();
  const text = "No receipt from smtp://[redacted]@mail.invalid";
  expect(await run(pay, {}, { journal: memoryJournal() })).toMatchObject({
    waiting: [{ kind: "in-doubt", cause: { message: expect.stringContaining(text), details: { text } } }],
  });
});

test.each([{ definiteErrors: true }, { idempotent: true }])("with %j it fails, and an agent goes on", async (entry) => {
  const tools = { pay: { effects, ...entry } };
  expect(await run((await failingHalfway(tools)).pay)).toMatchObject({ error: { code: "node_failed" } });
  const { payer, options, host } = await payingTwice({ approve: false }, {}, tools);
  expect([(await execute(payer, { chat: [PAY] }, options)).status, host.bank.paid]).toEqual(["completed", 2]);
});

test("an idempotent tool that has replied with an error is asked again under the same key", async () => {
  const tools = { pay: { effects, idempotent: true } };
  const { payer, options, model, host } = await payingTwice({ approve: false }, {}, tools);
  await execute(payer, { chat: [PAY] }, options);
  expect(host.keys).toEqual([expect.any(String), host.keys[0]]);
  expect(model.calls[1]?.messages.at(-1)?.content).toMatch(
    /^"mcp:bank.pay" reported an error: No.*may have taken effect/s,
  );
});

describe.each([1, 4])("with toolConcurrency %i, a person decides on a second call", (toolConcurrency) => {
  test.each([
    ["question", { approve: () => false }, {}],
    ["in-doubt", { approve: false }, {}],
    ["in-doubt", {}, { approveAbove: "destructive" }],
  ])("as a %s: %j %j", async (kind, rules, spec) => {
    const { payer, options, host, model } = await payingTwice(rules, { ...spec, toolConcurrency });
    const paused = await execute(payer, { chat: [PAY] }, options);
    expect([paused, host.bank.paid]).toMatchObject([{ waiting: [{ kind }] }, 1]);
    expect(model.calls[1]?.messages.at(-1)).toMatchObject({
      isError: true,
      content: expect.stringMatching(/No receipt from smtp:..\[redacted\].*may have taken effect/s),
    });

    const decision =
      kind === "question"
        ? { answers: { [idIn(paused)]: { value: true } } }
        : { resolutions: { [idIn(paused)]: { action: "retry" as const } } };
    const ended = await resume(payer, { ...options, ...decision });
    expect([ended.status, host.bank.paid]).toEqual(["completed", 2]);

    const chat = [...(ended.status === "completed" ? ended.output.chat : []), PAY];
    const next = await execute(payer, { chat }, { ...options, runId: "next turn" });
    expect([next.status, host.bank.paid]).toEqual(["completed", 3]);
  });
});

test("where nobody can be asked, the second call is refused", async () => {
  const { payer, options, host, model } = await payingTwice({ approve: false }, {});
  expect((await execute(payer, { chat: [PAY] }, { registry: options.registry })).status).toBe("completed");
  expect([host.bank.paid, model.calls[2]?.messages.at(-1)?.content]).toEqual([1, expect.stringContaining("not made")]);
});

test("a model is not told why a server could not be reached", async () => {
  const { payer, options, host, model } = await payingTwice({ approve: false }, {});
  await host.stop();
  await execute(payer, { chat: [PAY] }, options);
  expect(model.calls[1]?.messages.at(-1)?.content).toBe('"mcp:bank/pay" was not called');
});
