import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRegistry, defineTool, execute, type Message, memoryJournal, resume, seal } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { ask, HELLO } from "./harness.ts";
import { connect, messageOf, PROVIDERS, type Provider, resultsFor } from "./providers.ts";
import { type Reply, sign } from "./servers/loopback.ts";

const PAY: Reply = { reasoning: "It is due.", text: "Paying.", toolCalls: [{ name: "pay", args: { amount: 5 } }] };
const tools = [{ name: "pay", inputSchema: { type: "object", properties: { amount: { type: "number" } } } }];
const user = (content: string): Message => ({ role: "user", content });

/** Gives a function that opens the same journal anew. SQLite's addon loads only in the Node that installed it. */
async function journalOpener() {
  if (process.env.PACTGRAPH_TEST_AI === "7") {
    const journal = memoryJournal();
    return () => journal;
  }
  const { sqliteJournal } = await import("pactgraph/sqlite");
  const folder = mkdtempSync(join(tmpdir(), "pactgraph-ai-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return () => {
    const journal = sqliteJournal(join(folder, "runs.db"));
    onTestFinished(() => journal.close());
    return journal;
  };
}

const NEEDED_BACK: Record<Provider, RegExp> = {
  anthropic: RegExp(`"It is due.","signature":"${sign("It is due.")}"},{"type":"redacted_thinking".*"Paying.".*"pay"`),
  openai: /"id":"(rs_\d+)"},{"type":"item_reference","id":"msg_\d+"},{"type":"function_call"[^}]*"pay"/,
  google: RegExp(`"name":"pay","args":{"amount":5}},"thoughtSignature":"${sign("pay")}"`),
  compatible: /"content":"Paying.","reasoning_content":"It is due."/,
};

describe.each(PROVIDERS)("%s", (provider) => {
  test("an agent thinks, calls tools over several turns, waits for approval and is resumed", async () => {
    const call = vi.fn(() => "paid");
    const pay = defineTool({
      name: "pay",
      effects: ["external-state-change"],
      input: z.object({ amount: z.number() }),
      call,
    });
    const find = defineTool({
      name: "find",
      effects: [],
      input: z.object({ id: z.number() }),
      call: ({ id }) => `invoice ${id}`,
    });
    const { model, sent, requests } = await connect(provider, [
      { reasoning: "Look first.", text: "\n\n", toolCalls: [1, 2].map((id) => ({ name: "find", args: { id } })) },
      { ...PAY, redacted: true },
      { reasoning: "All done.", text: "Paid." },
      { text: "Welcome." },
    ]);
    const clerk = seal(agent({ chat: messagesKey() }, { messages: "chat", model, tools: [find, pay] }));
    const registry = createRegistry([model, find, pay]);
    const open = await journalOpener();

    const paused = await execute(clerk, { chat: [user("Pay.")] }, { runId: "r", journal: open(), registry });
    if (paused.status !== "suspended") return expect.unreachable(JSON.stringify(paused));
    const answers = { [paused.waiting[0]?.id as string]: { value: true, by: "operator" } };
    const run = await resume(clerk, { runId: "r", journal: open(), registry, answers });
    if (run.status !== "completed") return expect.unreachable(JSON.stringify(run));
    expect([run.output.chat.at(-1)?.content, call.mock.calls.length, requests.length]).toEqual(["Paid.", 1, 3]);
    expect(sent()).toMatch(NEEDED_BACK[provider]);

    const next = await execute(clerk, { chat: [...run.output.chat, user("Thanks.")] }, { registry, journal: open() });
    expect(next.status).toBe("completed");
    expect(sent()).toMatch(NEEDED_BACK[provider]);
  });

  test("provider data is plain, comes once, and repeats neither text nor arguments", async () => {
    const { model } = await connect(provider, [PAY]);
    const { chunks } = await ask(model, { ...HELLO, tools });
    expect(chunks.map(({ type }) => type)).toEqual(["reasoning", "text", "tool-call", "provider-data", "usage"]);
    const { providerData } = messageOf(chunks);
    expect(JSON.parse(JSON.stringify(providerData))).toStrictEqual(providerData);
    expect(JSON.stringify(providerData)).not.toMatch(/Paying|amount/);
  });

  test("a plain reply has no provider data", async () => {
    const { model } = await connect(provider, [{ ...PAY, reasoning: undefined as never, toolCalls: [] }], {
      settings: {},
    });
    expect((await ask(model)).chunks.map(({ type }) => type)).toEqual(["text", "usage"]);
  });

  test.each<[string, (reply: Message) => Partial<Message>, RegExp]>([
    ["other text", () => ({ content: "Edited." }), /Edited\./],
    ["no text", () => ({ content: "" }), /^(?!.*(Paying|msg_))/],
    ["no calls", () => ({ toolCalls: [] }), /Paying\./],
    ["another id and arguments", () => ({ toolCalls: [{ id: "x", name: "pay", args: { amount: 77 } }] }), /:77/],
    ["another tool", () => ({ toolCalls: [{ id: "x", name: "refund", args: {} }] }), /refund/],
    ["one more call", ({ toolCalls = [] }) => ({ toolCalls: [...toolCalls, { id: "x", name: "b", args: {} }] }), /"b"/],
    ["data that is not ours", () => ({ providerData: "junk" }), /Paying\./],
  ])("a reply that was edited to have %s is sent as edited", async (_, change, seen) => {
    const { model, sent } = await connect(provider, [PAY, { text: "Fine." }]);
    const reply = messageOf((await ask(model, { ...HELLO, tools })).chunks);
    const edited = { ...reply, ...change(reply) };
    const after = edited.toolCalls?.length ? resultsFor(edited) : [user("Go on.")];
    expect((await ask(model, { messages: [user("Pay."), edited, ...after], tools })).text).toBe("Fine.");
    expect(sent()).toMatch(seen);
  });

  test.each(PROVIDERS.filter((other) => other !== provider))("a turn moves on to %s", async (other) => {
    const first = await connect(provider, [PAY]);
    const reply = messageOf((await ask(first.model, { ...HELLO, tools })).chunks);
    const { model, sent } = await connect(other, [{ text: "Fine." }]);
    expect((await ask(model, { messages: [user("Pay."), reply, ...resultsFor(reply)], tools })).text).toBe("Fine.");
    expect(sent()).toContain("Paying.");
    expect(sent()).not.toContain("It is due.");
  });

  test("usage has its cached and reasoning parts", async () => {
    const { model } = await connect(provider, [{ text: "Hi", usage: [100, 30], usageParts: [80, 20] }]);
    const usage = { inputTokens: 100, outputTokens: 30, cachedInputTokens: 80, reasoningTokens: 20 };
    expect((await ask(model)).run.usage).toEqual(usage);
  });
});

async function secondRequest(provider: Provider, reply: Reply, providerOptions = {}) {
  const { model, requests } = await connect(provider, [reply], { settings: { providerOptions } });
  const { chunks } = await ask(model, { ...HELLO, tools });
  const message = messageOf(chunks);
  const after = reply.toolCalls ? resultsFor(message) : [user("Go on.")];
  await ask(model, { messages: [user("Go."), message, ...after], tools });
  return { chunks, message, body: requests[1]?.body };
}

test("OpenAI gets its encrypted reasoning back where it stores nothing", async () => {
  const { body } = await secondRequest("openai", PAY, { openai: { store: false } });
  const reasoning = { type: "reasoning", encrypted_content: sign("rs_1"), summary: [{ text: "It is due." }] };
  expect(body).toMatchObject({ input: [{}, reasoning, { role: "assistant" }, { name: "pay" }, { output: "done" }] });
});

test("OpenAI's blank text after reasoning goes back with it", async () => {
  const { body } = await secondRequest("openai", { ...PAY, text: "\n\n" });
  expect(body).toMatchObject({ input: [{}, { id: "rs_1" }, { id: "msg_2" }, { name: "pay" }, { output: "done" }] });
});

test("OpenAI's commentary is not the reply, and goes back in its phase", async () => {
  const { chunks, message, body } = await secondRequest("openai", { commentary: "I'll check that.", text: "42" });
  expect([chunks[0], message.content]).toEqual([{ type: "reasoning", text: "I'll check that." }, "42"]);
  expect(body).toMatchObject({ input: [{}, { phase: "commentary" }, { phase: "final_answer" }, {}] });
  expect(JSON.stringify(body)).toMatch(/I'll check that\..*"42"/);
});

test("a call that Anthropic ran itself is no tool call, and goes back with its result", async () => {
  const { message, body } = await secondRequest("anthropic", { remoteResult: "Page one", text: "Read." });
  const content = [{ type: "mcp_tool_use", input: { page: 1 } }, { type: "mcp_tool_result" }, { text: "Read." }];
  expect(message.toolCalls).toEqual([]);
  expect(body).toMatchObject({ messages: [{}, { content }, {}] });
});

test("Anthropic gets back a signed thought whose text it left out", async () => {
  const { body } = await secondRequest("anthropic", { ...PAY, reasoning: "" });
  expect(JSON.stringify(body)).toContain(`{"type":"thinking","thinking":"","signature":"${sign("")}"}`);
});

test("Gemini gets back the signature of a reply with no call", async () => {
  const { body } = await secondRequest("google", { reasoning: "Hm.", text: ["4", "2"] });
  expect(body).toMatchObject({ contents: [{}, { parts: [{ text: "42", thoughtSignature: sign("Hm.") }] }, {}] });
});

test("with Anthropic's cacheControl, each request reads what the one before it wrote", async () => {
  const providerOptions = { anthropic: { cacheControl: { type: "ephemeral" } } };
  const { model } = await connect("anthropic", [PAY], { settings: { providerOptions } });
  const request = { system: "Be exact.", tools, messages: [user("Pay.")] };
  const first = await ask(model, request);
  const reply = messageOf(first.chunks);
  const second = await ask(model, { ...request, messages: [...request.messages, reply, ...resultsFor(reply)] });
  expect(first.run.usage.cacheWriteTokens).toBeGreaterThan(0);
  expect(second.run.usage.cachedInputTokens).toBe(first.run.usage.cacheWriteTokens);
});
