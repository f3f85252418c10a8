import { inspect } from "node:util";
import { Client, InMemoryTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Server } from "@modelcontextprotocol/server";
import { createRegistry, execute, memoryJournal, seal } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { connect, resultOf, run, script } from "./harness.ts";
import { bankOverHttp } from "./servers/bank.ts";

const ending = (code: string, words: string) => ({ error: { code, message: expect.stringContaining(words) } });
const inDoubt = (words = "") => ending("effect_in_doubt", words);
const definite = (words: string) => ending("node_failed", words);
const DEFINITE = { effects: ["external-state-change"], definiteErrors: true } as const;
const mortal = { name: "mortal", command: process.execPath, args: [script("mortal.mjs")] };

async function connected(more: { trusted?: boolean } = {}) {
  const host = await bankOverHttp();
  return { host, ...(await connect({ ...host.options, ...more })) };
}

describe("a call that may have run is in doubt", () => {
  test.each(["wrong_data", "no_data", "wrong_block"])("the server refuses its own tool's result: %s", async (name) => {
    const { host, tool } = await connected();
    expect(await run(tool(name))).toMatchObject(inDoubt());
    expect(host.bank.paid).toBe(1);
  });

  test("it does so over stdio", async () => {
    expect(await run((await connect(mortal)).tool("no_data"))).toMatchObject(inDoubt());
  });

  test("so an agent does not pay again", async () => {
    const { host, tool } = await connected({ trusted: true });
    const call = (id: string) => [{ type: "tool-call" as const, id, name: "wrong_data", args: {} }];
    const model = fakeModel("payer", [call("1"), call("2"), "Done"]);
    const tools = [tool("wrong_data")];
    const payer = seal(agent({ chat: messagesKey() }, { messages: "chat", model, tools, approveAbove: "destructive" }));
    const options = { registry: createRegistry([model, ...tools]), journal: memoryJournal() };
    const paused = await execute(payer, { chat: [{ role: "user", content: "Pay" }] }, options);
    expect([paused, host.bank.paid]).toMatchObject([{ waiting: [{ kind: "in-doubt" }] }, 1]);
  });

  test.each([408, 409, 500, 502, 503, 504])("HTTP %i", async (status) => {
    const { host, tool } = await connected();
    host.gate = (_, response) => response.writeHead(status).end("secret");
    const failed = await run(tool("pay"));
    expect(failed).toMatchObject(inDoubt());
    expect(inspect(failed, { depth: null })).not.toContain("secret");
  });

  test("the connection is cut after the call was sent", async () => {
    const { host, tool } = await connected();
    host.bank.afterPaying = host.cut;
    expect([await run(tool("pay")), host.bank.paid]).toMatchObject([inDoubt(), 1]);
  });
});

test.each([
  ["MCP error -32602: Output validation error: Invalid structured content for tool pay", "effect_in_doubt"],
  ["Error executing tool pay: 1 validation error for payOutput\nresult", "effect_in_doubt"],
  ["Error executing tool pay: 1 validation error for payArguments\namount", "node_failed"],
  ["Input validation error: amount is required", "node_failed"],
  ['No ticket is titled "Output validation error"', "node_failed"],
])("where errors are definite, the reply %j gives %s", async (text, code) => {
  const server = new Server({ name: "any", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({ tools: [{ name: "pay", inputSchema: { type: "object" } }] }));
  server.setRequestHandler("tools/call", () => ({ content: [{ type: "text", text }], isError: true }));
  const client = new Client({ name: "test", version: "1" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  expect(await run((await connect({ name: "any", client, tools: { pay: DEFINITE } })).tool("pay"))).toMatchObject({
    error: { code },
  });
});

describe("a call that cannot have run fails for certain", () => {
  test.each([400, 401, 403, 405, 413, 429])("HTTP %i", async (status) => {
    const { host, tool } = await connected();
    host.gate = (_, response) => response.writeHead(status).end("secret");
    const failed = await run(tool("pay"));
    expect(failed).toMatchObject(definite(`was not called (cause: it answered with HTTP ${status})`));
    expect(inspect(failed, { depth: null })).not.toContain("secret");
  });

  test("the token lacks a scope", async () => {
    const { host, tool } = await connected();
    const challenge = { "www-authenticate": 'Bearer error="insufficient_scope", scope="pay"' };
    host.gate = (_, response) => response.writeHead(403, challenge).end();
    expect(await run(tool("pay"))).toMatchObject(definite("scope"));
  });

  test("your own client is unauthorized, or closed", async () => {
    const host = await bankOverHttp();
    const client = new Client({ name: "mine", version: "1" });
    const authProvider = { token: async () => "stale" };
    await client.connect(new StreamableHTTPClientTransport(new URL(host.options.url), { authProvider }));
    const { tool } = await connect({ name: "bank", client });
    host.gate = (_, response) => response.writeHead(401).end();
    expect(await run(tool("pay"))).toMatchObject(definite("Unauthorized"));
    await client.close();
    expect(await run(tool("pay"))).toMatchObject(definite("closed"));
  });

  test("the connection is refused", async () => {
    const { host, tool } = await connected();
    await host.stop();
    expect(await run(tool("pay"))).toMatchObject(definite("ECONNREFUSED"));
  });

  test("the connection was closed", async () => {
    const [http, stdio] = await Promise.all([connected(), connect(mortal)]);
    const closing = [http.close(), stdio.close()];
    expect(await run(http.tool("pay"))).toMatchObject(definite("closed"));
    expect(await run(stdio.tool("pid"))).toMatchObject(definite("closed"));
    await Promise.all(closing);
  });

  test("the server's process has died, though a child of it holds its output open", async () => {
    const { tool } = await connect(mortal);
    const pid = Number((await resultOf(tool("pid"))).text);
    const child = Number((await resultOf(tool("share_output"))).text);
    onTestFinished(() => void process.kill(child));
    process.kill(pid, "SIGKILL");
    const exists = () =>
      Promise.resolve()
        .then(() => process.kill(pid, 0))
        .catch(() => false);
    await expect.poll(exists, { timeout: 10_000 }).toBe(false);
    expect(await run(tool("pid"), {}, { signal: AbortSignal.timeout(10_000) })).toMatchObject(definite("has stopped"));
  });

  test("the server's input is closed", async () => {
    const { tool } = await connect(mortal);
    const pid = Number((await resultOf(tool("close_input"))).text);
    onTestFinished(() => void process.kill(pid));
    const options = { signal: AbortSignal.timeout(10_000) };
    expect(await run(tool("pid"), {}, options)).toMatchObject(definite("has stopped"));
    expect(await run(tool("pid"), {}, options)).toMatchObject(definite("has stopped"));
  });

  test("JSON cannot hold the arguments", async () => {
    expect(await run((await connected()).tool("pay"), { amount: 1n })).toMatchObject(definite("BigInt"));
  });

  test("the server refuses the arguments, or the tool itself declines", async () => {
    const host = await bankOverHttp();
    const { tool } = await connect({ ...host.options, tools: { limited: DEFINITE, declined: DEFINITE } });
    expect(await run(tool("limited"), { amount: 500 })).toMatchObject(definite("Input validation error"));
    expect(await run(tool("declined"))).toMatchObject(definite("Card declined"));
    expect(host.bank.paid).toBe(0);
  });

  test("the server has dropped the tool", async () => {
    const host = await bankOverHttp({ stateless: true });
    const { tool } = await connect(host.options);
    host.bank.annotations = null;
    expect(await run(tool("pay"))).toMatchObject(definite("not found"));
  });

  test("the run is aborted as the call starts", async () => {
    const { host, tool } = await connected();
    const stop = new AbortController();
    const onEvent = ({ type }: { type: string }) => type === "call-start" && stop.abort();
    const ended = await run(tool("pay"), {}, { signal: stop.signal, onEvent, journal: memoryJournal() });
    expect([ended.status, host.seen("tools/call")]).toEqual(["cancelled", []]);
  });
});
