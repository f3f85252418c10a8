import { createRegistry, memoryJournal, readRun, resume } from "pactgraph";
import type { McpConnection } from "pactgraph/mcp";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { calling, connect, overStdio, resultOf, run, TRANSPORTS } from "./harness.ts";

async function historyOf({ tool }: McpConnection) {
  const { history } = (await resultOf(tool("history"))).structured as { history: string[] };
  return history.filter((name) => name !== "history");
}

describe.each(TRANSPORTS)("over %s", (_, start) => {
  test("a definite error fails the node without doubt, and keeps its text and its data", async () => {
    const tools = { decline: { effects: ["external-state-change"], definiteErrors: true } } as const;
    const { tool } = await connect({ ...(await start()), tools });
    const journal = memoryJournal();
    const failed = await run(tool("decline"), {}, { journal });
    const details = { text: "Card declined", structured: { code: 51 } };
    const error = { code: "node_failed", message: expect.stringContaining("Card declined"), details };
    expect(failed).toMatchObject({ status: "failed", error });
    expect(await readRun(journal, failed.runId)).toMatchObject({ status: "failed", error });
  });

  test("a server that dies mid-call leaves the call in doubt, and a resume does not repeat it", async () => {
    const journal = memoryJournal();
    const suspended = await run((await connect(await start())).tool("die"), {}, { journal });
    const waiting = [{ kind: "in-doubt", node: "call", cause: { message: expect.stringContaining("Connection") } }];
    expect(suspended).toMatchObject({ status: "suspended", waiting });

    const fresh = await connect(await start());
    const options = { runId: suspended.runId, journal, registry: createRegistry(fresh.tools) };
    expect(await resume(calling(fresh.tool("die")), options)).toMatchObject({ waiting });
    expect(await historyOf(fresh)).toEqual([]);
  });

  test("an abort reaches the server, and the connection lives on", async () => {
    const server = await connect({ ...(await start()), tools: { hang: { effects: [] } } });
    const stop = new AbortController();
    const running = run(server.tool("hang"), {}, { signal: stop.signal });
    await expect.poll(() => historyOf(server), { timeout: 10_000 }).toEqual(["hang"]);
    stop.abort();
    expect((await running).status).toBe("cancelled");
    await expect.poll(() => historyOf(server), { timeout: 10_000 }).toEqual(["hang", "cancelled"]);
  });
});

test("a call outlasts the client's default timeout, until the connection is closed", async () => {
  const server = await connect(overStdio());
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const running = run(server.tool("hang"));
  while (!(await historyOf(server)).includes("hang"));
  await vi.advanceTimersByTimeAsync(24 * 3600_000);
  vi.useRealTimers();
  expect(await historyOf(server)).toEqual(["hang"]);
  await server.close();
  expect(await running).toMatchObject({ error: { code: "effect_in_doubt" } });
});

test("arguments are checked before the call, each by its own schema", async () => {
  const server = await connect(overStdio());
  expect((await run(server.tool("needs_a"), { a: 1 })).status).toBe("completed");
  expect(await run(server.tool("needs_b"), { a: 1 })).toMatchObject({
    error: { code: "node_failed", message: expect.stringContaining("required property 'b'") },
  });
  expect(await run(server.tool("broken_schema"))).toMatchObject({
    error: { message: expect.stringMatching(/was not called.*nowhere/) },
  });
  expect(await historyOf(server)).toEqual(["needs_a"]);
});

test.each([
  ["refuse", "node_failed"],
  ["stumble", "effect_in_doubt"],
  ["bad_result", "effect_in_doubt"],
])("only a refusal shows that nothing happened: %s gives %s", async (name, code) => {
  expect(await run((await connect(overStdio())).tool(name))).toMatchObject({ error: { code } });
});

test("the server gets its own name for the tool, the arguments and an idempotency key", async () => {
  const { tool } = await connect({ ...overStdio(), prefix: "own_" });
  expect(JSON.parse((await resultOf(tool("put"), { n: 1 })).text)).toEqual({
    name: "put",
    arguments: { n: 1 },
    _meta: { "pactgraph/idempotencyKey": expect.any(String) },
  });
});

test("a model is shown structured data where there is no text", async () => {
  const tool = (await connect(overStdio())).tool("history");
  expect(tool.toText?.(await resultOf(tool))).toContain('{"history":["history"]');
});

test("a result may be larger than the client's default buffer", async () => {
  const { tool } = await connect(overStdio());
  expect((await resultOf(tool("large"))).structured).toHaveProperty("data.length", 11 * 2 ** 20);
});
