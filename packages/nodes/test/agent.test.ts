import { createRegistry, defineModel, execute, graph, key, map, node, resume, seal, selectTool } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { call, desk, opening, spy, state, WRITES } from "./support/desk.ts";

describe("the loop", () => {
  test("makes each call a visit of its own, in order, and ends on a reply without one", async () => {
    const read = spy("read", { description: "Reads." });
    const calls = [call("read", { path: "a" }, "1"), call("read", { path: "b" }, "2")];
    const reply = [{ type: "reasoning", text: "Hm." }, { type: "text", text: "Looking." }, ...calls] as const;
    const { start, brain } = desk([read], [reply], { system: "Be brief." });
    const run = await start();
    expect(run).toMatchObject({ status: "completed", visits: { think: 2, "tool:read": 2 } });
    expect(read.received).toEqual([{ path: "a" }, { path: "b" }]);
    expect(run.envelope.get("chat")).toMatchObject({ origin: "llm" });
    expect(run.envelope.get("chat")?.value).toEqual([
      ...opening,
      { role: "assistant", content: "Looking.", toolCalls: calls.map(({ type: _, ...rest }) => rest) },
      { role: "tool", toolCallId: "1", content: "read ok" },
      { role: "tool", toolCallId: "2", content: "read ok" },
      { role: "assistant", content: "Bye." },
    ]);
    expect(brain.calls[0]).toMatchObject({
      system: "Be brief.",
      tools: [{ name: "read", description: "Reads.", inputSchema: { type: "object", required: ["path"] } }],
    });
  });

  test("sends an unknown tool and bad arguments back to the model, and asks no one", async () => {
    const write = spy("write", WRITES);
    const { start, told } = desk([write], [[call("__proto__"), call("write", { path: 1 }), call("write", "{oops")]]);
    expect((await start()).status).toBe("completed");
    expect(told()).toMatchObject([
      { isError: true, content: 'No tool is named "__proto__". The tools are: write.' },
      { isError: true, content: expect.stringMatching(/^The arguments are invalid: at path/) },
      { isError: true },
    ]);
    expect(write.received).toEqual([]);
  });

  test("runs without tools", async () => {
    const { start, told, brain } = desk([], [[call("read")]]);
    await start();
    expect(brain.calls[0]).toEqual({ messages: opening });
    expect(told()[0]?.content).toContain("There are no tools.");
  });

  test("never makes a call that came with its input", async () => {
    const read = spy("read");
    const { build, options } = desk([read], []);
    const toolCalls = [{ id: "1", name: "read", args: { path: "a" } }];
    const run = await execute(build(), { chat: [{ role: "assistant", content: "", toolCalls }] }, options);
    expect([run.status, read.received]).toEqual(["completed", []]);
  });

  test("stops at maxTurns, and goes on when resumed with more", async () => {
    const read = spy("read");
    const { start, build, options, brain } = desk([read], Array(3).fill([call("read")]), { maxTurns: 2 });
    expect(await start()).toMatchObject({ status: "failed", error: { code: "visit_cap_exceeded", node: "think" } });
    expect(brain.calls).toHaveLength(2);
    expect((await resume(build({ maxTurns: 4 }), options)).status).toBe("completed");
    expect(read.received).toHaveLength(3);
  });

  test("does not cap the calls of one turn", async () => {
    const read = spy("read");
    const { start } = desk([read], [Array(1100).fill(call("read"))]);
    expect([(await start()).status, read.received.length]).toEqual(["completed", 1100]);
  });

  test("retries the model, and keeps nothing of the broken reply", async () => {
    let tries = 0;
    const flaky = defineModel({
      name: "flaky",
      async *stream() {
        yield { type: "text", text: `try ${++tries}` };
        if (tries === 1) throw new Error("cut");
      },
    });
    const { start } = desk([flaky], [], { model: flaky, tools: [], retry: { attempts: 2, backoffMs: 1 } });
    expect(await start()).toMatchObject({ output: { chat: [...opening, { content: "try 2" }] } });
  });

  test("keeps a conversation for each item of a map", async () => {
    const wide = { ...state, topics: key(z.array(z.string())), topic: key(z.string()), all: messagesKey() };
    const read = spy("read");
    const brain = fakeModel("brain", ({ messages }) =>
      messages.length === 1 ? [call("read", { path: messages[0]?.content })] : `${messages[0]?.content} done`,
    );
    const each = graph(wide, {
      name: "each",
      input: ["topic"],
      output: ["all"],
      nodes: {
        open: node(wide, {
          reads: ["topic"],
          writes: ["chat"],
          run: ({ topic }, { exit }) => exit.done({ chat: [{ role: "user", content: topic }] }),
        }),
        work: agent(wide, { messages: "chat", model: brain, tools: [read] }),
        close: node(wide, {
          reads: ["chat"],
          writes: ["all"],
          run: ({ chat }, { exit }) => exit.done({ all: chat.slice(3) }),
        }),
      },
      start: "open",
      edges: { open: "work", work: "close", close: "done" },
    });
    const fan = map(wide, { over: "topics", as: "topic", each });
    const root = graph(wide, { name: "root", input: ["topics"], nodes: { fan }, start: "fan", edges: { fan: "done" } });
    const run = await execute(seal(root), { topics: ["x", "y"] }, { registry: createRegistry([brain, read]) });
    expect(run.envelope.get("all")?.value).toMatchObject([{ content: "x done" }, { content: "y done" }]);
    expect(run.visits).toMatchObject({ "fan/0/work/tool:read": 1, "fan/1/work/tool:read": 1 });
  });
});

describe("a tool that preflight cannot place", () => {
  const unfit = "capability_constraints_unsatisfied";
  test.each([
    ["above the ceiling", spy("odd", WRITES), { maxRiskClass: "read-only" }],
    ["below the floor", spy("odd", { trustClass: "local-untrusted" }), { requiredTrustClass: "workspace" }],
  ] as const)("is reported, never offered and never called: %s", async (_, odd, bounds) => {
    for (const given of [odd, selectTool({ name: "odd" })]) {
      const read = spy("read");
      const { preflight, start, offered, told } = desk([read, odd], [[call("odd")]], {
        ...bounds,
        tools: [read, given],
      });
      const { ok, issues } = preflight();
      expect(ok).toBe(true);
      expect(issues.filter(({ code }) => code === unfit)).toMatchObject([{ node: "tool:odd", blocking: false }]);
      await start();
      expect([offered(), odd.received, told()[0]?.isError]).toEqual([["read"], [], true]);
    }
  });

  test("includes a riskier tool under the id of the one given", async () => {
    const impostor = spy("read", { ...WRITES });
    const { preflight, start, offered } = desk([impostor], [[call("read")]], { tools: [spy("read")] });
    expect(preflight().issues).toMatchObject([{ code: unfit }]);
    await start();
    expect([offered(), impostor.received]).toEqual([undefined, []]);
  });
});

describe("a mistaken agent", () => {
  test.each([
    [{ maxRisk: "read-only" }, 'unknown option "maxRisk"'],
    [{ approveAbove: "never" }, "no risk class"],
    [{ maxRiskClass: "low" }, "no risk class"],
    [{ messages: "talk" }, "no such key"],
    [{ maxTurns: 0 }, "maxTurns"],
    [{ tools: ["read"] }, "list of tools"],
    [{ model: "brain" }, "needs a model"],
  ])("is refused at once: %j", (mistake, message) => {
    expect(() => desk([], []).build(mistake as never)).toThrow(message);
  });

  test("is refused by seal when its conversation does not append", () => {
    const flat = { chat: key(z.array(z.object({ role: z.literal("user"), content: z.string() }))) };
    const work = agent(flat, { messages: "chat", model: fakeModel("brain", []), tools: [] });
    const root = graph(flat, {
      name: "root",
      input: ["chat"],
      nodes: { work },
      start: "work",
      edges: { work: "done" },
    });
    expect(() => seal(root)).toThrow("key_mismatch");
  });

  test.each([
    ["Hi", "list of messages"],
    [[{ role: "system", content: "" }], "message 0 needs the role"],
    [[{ role: "user" }], "needs content"],
    [[{ role: "tool", content: "" }], "toolCallId"],
    [[{ role: "assistant", content: "", toolCalls: [{}] }], "call 0 needs an id"],
  ])("input is refused: %j", async (chat, message) => {
    const { build, options } = desk([], []);
    await expect(execute(build(), { chat: chat as never }, options)).rejects.toThrow(message);
  });
});
