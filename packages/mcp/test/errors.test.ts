// A server's libraries send `isError` for whatever a tool throws, also after it has paid.
import { createRegistry, execute, type Message, memoryJournal, type Run, resume, seal } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { describe, expect, test } from "vitest";
import { connect, run } from "./harness.ts";
import { bankOverHttp } from "./servers/bank.ts";

const effects = ["external-state-change"] as const;
const PAY: Message = { role: "user", content: "Pay" };

/** The bank is trusted in full, so that only its error can hold a call up. */
async function failingHalfway(entry: object = {}) {
  const host = await bankOverHttp();
  host.bank.afterPaying = () => Promise.reject(new Error("No receipt from smtp://app:pw@mail.invalid"));
  const tools = { pay: { effects, trustedResult: true, ...entry } };
  return { host, pay: (await connect({ ...host.options, trusted: true, tools })).tool("pay") };
}

async function payingTwice(rules: object, spec: object, entry?: object) {
  const { host, pay } = await failingHalfway(entry);
  const call = [{ type: "tool-call" as const, id: "1", name: "pay", args: {} }];
  const model = fakeModel("payer", [call, call, "Done", call, "Done"]);
  const payer = seal(
    agent(
      { chat: messagesKey({ memoryClass: "thread" }) },
      { messages: "chat", model, tools: [{ tool: pay, ...rules }], ...spec },
    ),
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
  expect(await run((await failingHalfway(entry)).pay)).toMatchObject({ error: { code: "node_failed" } });
  const { payer, options, host } = await payingTwice({ approve: false }, {}, entry);
  expect([(await execute(payer, { chat: [PAY] }, options)).status, host.bank.paid]).toEqual(["completed", 2]);
});

test("an idempotent tool that has replied with an error is asked again under the same key", async () => {
  const { payer, options, model, host } = await payingTwice({ approve: false }, {}, { idempotent: true });
  await execute(payer, { chat: [PAY] }, options);
  expect(host.keys).toEqual([expect.any(String), host.keys[0]]);
  expect(model.calls[1]?.messages.at(-1)?.content).toMatch(
    /^"mcp:bank.pay" reported an error: No.*may have taken effect/s,
  );
});

describe.each([1, 4])("with toolConcurrency %i, a person decides on a second call", (toolConcurrency) => {
  test.each([
    [{ approve: () => false }, {}],
    [{ approve: false }, {}],
    [{}, { approveAbove: "destructive" }],
  ])("despite %j %j", async (rules, spec) => {
    const { payer, options, host, model } = await payingTwice(rules, { ...spec, toolConcurrency });
    const paused = await execute(payer, { chat: [PAY] }, { ...options, thread: "t" });
    expect([paused, host.bank.paid]).toMatchObject([{ waiting: [{ kind: "question" }] }, 1]);
    expect(model.calls[1]?.messages.at(-1)).toMatchObject({
      isError: true,
      content: expect.stringMatching(/No receipt from smtp:..\[redacted\].*may have taken effect/s),
    });

    const ended = await resume(payer, { ...options, answers: { [idIn(paused)]: { value: true } } });
    expect([ended.status, host.bank.paid]).toEqual(["completed", 2]);

    const next = await execute(payer, { chat: [PAY] }, { ...options, thread: "t", runId: "next turn" });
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
