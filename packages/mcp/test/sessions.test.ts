import { EventEmitter, once } from "node:events";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { memoryJournal } from "pactgraph";
import type { McpOptions } from "pactgraph/mcp";
import { expect, onTestFinished, test } from "vitest";
import { connect, resultOf, run } from "./harness.ts";
import { bankOverHttp } from "./servers/bank.ts";

const notCalled = (words: string) => ({ error: { code: "node_failed", message: expect.stringContaining(words) } });

async function expired(options: Partial<McpOptions> = {}, annotations = {}) {
  const host = await bankOverHttp();
  host.bank.annotations = annotations;
  const server = await connect({ ...host.options, ...options });
  host.sessions.clear();
  return { host, ...server };
}

/** Holds whoever calls `wait` until `release`. */
function barrier() {
  const events = new EventEmitter();
  const wait = async () => {
    events.emit("reached");
    await once(events, "release");
  };
  return { wait, reached: once(events, "reached"), release: () => events.emit("release") };
}

test("calls that find their session expired share one new one, and each runs once", async () => {
  const connecting = new AbortController();
  const { host, tool, close } = await expired({ headers: { authorization: "Bearer key" }, signal: connecting.signal });
  connecting.abort();
  for (const round of [1, 2]) {
    host.sessions.clear();
    await Promise.all(Array.from({ length: 12 }, () => resultOf(tool("pay"))));
    expect([host.bank.paid, host.sessions.size]).toEqual([12 * round, 1]);
  }
  const handshake = { method: "initialize", session: undefined, authorization: "Bearer key" };
  expect(host.seen("initialize")).toEqual([handshake, handshake, handshake]);
  await close();
  expect(host.sessions.size).toBe(0);
});

test("a call that is running in the old session gets its result, and is not sent again", async () => {
  const host = await bankOverHttp();
  const { tool } = await connect(host.options);
  const { wait, reached, release } = barrier();
  host.bank.afterPaying = wait;
  const slow = resultOf(tool("pay"));
  await reached;
  host.bank.afterPaying = () => {};
  host.sessions.clear();
  await resultOf(tool("pay"));
  release();
  expect([(await slow).text, host.bank.paid]).toEqual(["Paid", 2]);
});

test("a new session that cannot start fails the call for certain, and the next call tries again", async () => {
  const { host, tool } = await expired();
  host.gate = (method, response) => method === "initialize" && response.writeHead(503).end();
  expect(await run(tool("pay"))).toMatchObject(notCalled("HTTP 503"));
  host.gate = () => false;
  expect([(await resultOf(tool("pay"))).text, host.bank.paid]).toEqual(["Paid", 1]);
});

test.each([
  [false, 2],
  [true, 1],
])("endless 404s do not make a loop (stateless: %s)", async (stateless, sent) => {
  const host = await bankOverHttp({ stateless });
  const { tool } = await connect(host.options);
  host.gate = (method, response) => method === "tools/call" && response.writeHead(404).end();
  expect(await run(tool("pay"))).toMatchObject(notCalled("404"));
  expect(host.seen("tools/call")).toHaveLength(sent);
});

test("a call that is aborted while it waits for the new session is in no doubt, and stops no other", async () => {
  const { host, tool } = await expired();
  const { wait, reached, release } = barrier();
  host.gate = (method) => method === "initialize" && wait();
  const stop = new AbortController();
  const aborted = run(tool("pay"), {}, { signal: stop.signal, journal: memoryJournal() });
  await Promise.race([reached, aborted]);
  const other = run(tool("pay"));
  stop.abort();
  expect((await aborted).status).toBe("cancelled");
  release();
  expect([(await other).status, host.bank.paid]).toEqual(["completed", 1]);
});

test("close ends a new session that is still starting", async () => {
  const { host, tool, close } = await expired();
  const { wait, reached } = barrier();
  host.gate = (method) => method === "tools/list" && wait();
  const running = run(tool("pay"));
  await Promise.race([reached, running]);
  await close();
  expect([await running, host.sessions.size]).toMatchObject([notCalled("closed"), 0]);
});

test.each([
  [{ readOnlyHint: true }, {}, "riskier annotations"],
  [{ idempotentHint: true }, {}, "riskier annotations"],
  [{ openWorldHint: false }, {}, "riskier annotations"],
  [{}, null, "does not offer it"],
])("a trusted tool that was %j and comes back as %j is not called", async (before, after, words) => {
  const { host, tool } = await expired({ trusted: true }, before);
  host.bank.annotations = after;
  expect([await run(tool("pay")), host.bank.paid]).toMatchObject([notCalled(words), 0]);
  expect((await resultOf(tool("limited"), { amount: 1 })).text).toBe("Paid");
});

test.each([
  ["untrusted", {}, { readOnlyHint: true }, {}],
  ["stated", { trusted: true, tools: { pay: { effects: ["external-state-change"] } } }, { readOnlyHint: true }, {}],
  ["milder", { trusted: true }, {}, { readOnlyHint: true }],
] as const)("new annotations change nothing where they are %s", async (_, options, before, after) => {
  const { host, tool } = await expired(options, before);
  host.bank.annotations = after;
  await resultOf(tool("pay"));
  expect(tool("pay")).toMatchObject({ risk: "destructive", replaySafe: false });
});

test("your own client is left for you to connect again, and its tools then work", async () => {
  const host = await bankOverHttp();
  const client = new Client({ name: "mine", version: "1" });
  const open = () => client.connect(new StreamableHTTPClientTransport(new URL(host.options.url)));
  onTestFinished(() => client.close());
  await open();
  const { tool } = await connect({ name: "bank", client });
  host.sessions.clear();
  expect(await run(tool("pay"))).toMatchObject(notCalled("ended its session"));
  await client.close();
  await open();
  expect((await resultOf(tool("pay"))).text).toBe("Paid");
});
