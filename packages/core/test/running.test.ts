import { createRegistry, execute, key, memoryJournal, type RunEvent } from "pactgraph";
import { checkpoint } from "pactgraph/nodes";
import { pino } from "pino";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { errorOf } from "./endings.ts";
import { js, type Loose, line, step, toolNamed, writing } from "./plain.ts";

const state = { n: key(z.number(), { default: 0 }), text: key(z.string(), { default: "SECRET" }) };
const count = step(state, { reads: ["n"], writes: ["n"], run: ({ n }, { exit }) => exit.done({ n: n + 1 }) });
const until = (last: number) => [{ when: ({ n }: Loose) => n >= last, to: "done" }, "rest"];
const loop = (last: number, spec = {}, rest = step(state)) =>
  line(state, { count, rest }, { edges: { count: until(last), rest: "count" }, ...spec });
const cause = new Error("broken");
const fail = () => {
  throw cause;
};

describe("visit caps", () => {
  test.each([
    [1024, {}],
    [3, { maxVisits: 3 }],
    [2, { maxVisits: 9, visitCaps: { count: 2 } }],
    [5, { maxVisits: 4, visitCaps: { count: 5, rest: 5 } }],
  ])("allow exactly %i visits under %j", async (cap, spec) => {
    expect(await js.execute(loop(cap, spec), {})).toMatchObject({ status: "completed", visits: { count: cap } });
    const { error, envelope } = await js.execute(loop(cap + 1, spec), {});
    expect(error).toMatchObject({ code: "visit_cap_exceeded", node: "count" });
    expect(error.message.replace(",", "")).toMatch(new RegExp(`${cap}.*rest`));
    expect(envelope.get("n").value).toBe(cap);
  });

  test("maxSteps bounds the whole run", async () => {
    expect((await execute(loop(3), {}, { maxSteps: 5 })).status).toBe("completed");
    expect(errorOf(await execute(loop(3), {}, { maxSteps: 4 })).code).toBe("step_limit_exceeded");
  });
});

describe("edge conditions", () => {
  const guarded = (...conditions: unknown[]) => {
    const guards = conditions.map((when, index) => ({ when, to: ["first", "second"][index] }));
    return js.execute(
      line(state, { count }, { outcomes: ["first", "second", "other"], edges: { count: [...guards, "other"] } }),
      {},
    );
  };
  test.each([
    [true, true, "first"],
    [false, true, "second"],
    [false, false, "other"],
  ])("%s and %s lead to %s", async (a, b, outcome) => {
    expect(
      (
        await guarded(
          () => a,
          () => b,
        )
      ).outcome,
    ).toBe(outcome);
  });

  test("see only their node's keys, after its writes", async () => {
    const when = vi.fn(() => true);
    await guarded(when, when);
    expect(when.mock.calls).toEqual([[{ n: 1 }]]);
  });

  test("fail the run when they throw", async () => {
    expect(await guarded(fail, fail)).toMatchObject({ status: "failed", error: { node: "count", cause } });
  });

  test("fail the run when they return a promise, which would always be true", async () => {
    expect((await guarded(async () => false, fail)).status).toBe("failed");
  });
});

test("a node that throws fails the run with the cause, and earlier writes stay", async () => {
  const run = await js.execute(line(state, { count, bad: step(state, { run: fail }) }), {});
  expect(run).toMatchObject({ status: "failed", error: { code: "node_failed", node: "bad", cause } });
  expect(run.envelope.get("n").value).toBe(1);
});

describe("use", () => {
  test("refuses a registered capability that the node did not declare", async () => {
    const call = vi.fn();
    const [mine, other] = [toolNamed("mine"), toolNamed("other", { call })];
    const a = step({}, { contract: { requiredCapabilities: [mine] }, run: (_, { use }) => use(other)(0) });
    const run = await execute(line({}, { a }), {}, { registry: createRegistry([mine, other]) });
    expect(errorOf(run)).toMatchObject({ code: "capability_undeclared", node: "a" });
    expect(call).not.toHaveBeenCalled();
  });

  test("gives every run, visit, capability and call its own idempotency key", async () => {
    const keys: string[] = [];
    const tools = ["a", "b"].map((name) =>
      toolNamed(name, { call: (_, options) => keys.push(options.idempotencyKey) }),
    );
    const rest = step(state, {
      contract: { requiredCapabilities: tools },
      run: async (_, { use, exit, idempotencyKey }) => {
        keys.push(idempotencyKey);
        for (const each of [...tools, ...tools]) await use(each)(0);
        return exit.done();
      },
    });
    for (const runId of ["one", "two"])
      await execute(loop(3, {}, rest), {}, { runId, registry: createRegistry(tools) });
    expect(new Set(keys).size).toBe(2 * 2 * 5);
  });
});

describe("observers", () => {
  test("get the events in order", async () => {
    const events: RunEvent[] = [];
    const sealed = line(state, { count, save: checkpoint({ reason: "r" }) });
    await execute(sealed, {}, { runId: "r", journal: memoryJournal(), onEvent: (event) => events.push(event) });
    const of = (node: string) => events.filter((event) => event.node === node).map(({ type }) => type);
    expect([events[0], events.at(-1)]).toMatchObject([{ type: "run-start" }, { type: "run-end", status: "completed" }]);
    expect(of("count")).toEqual(["node-start", "node-end", "route"]);
    expect(of("save").toSorted()).toEqual(["checkpoint", "node-end", "node-start", "route"]);
    expect(new Set(events.map(({ runId }) => runId))).toEqual(new Set(["r"]));
  });

  test.each([
    ["throws", fail],
    ["rejects", async () => fail()],
    ["stalls", () => new Promise(() => {})],
  ])("a listener that %s does not harm the run", async (_, onEvent) => {
    expect((await execute(loop(2), {}, { onEvent })).status).toBe("completed");
  });

  test("logs name the run and the node, and hold no values", async () => {
    const lines: string[] = [];
    const logger = pino({ level: "trace" }, { write: (text) => void lines.push(text) });
    const talk = step(state, { reads: ["text"], run: (_, { log, exit }) => exit.done(log.info("hello")) });
    await execute(line(state, { talk, bad: writing(state, { n: "SECRET" }) }), {}, { runId: "r", logger });
    const logged = lines.map((text) => JSON.parse(text));
    expect(logged).toContainEqual(expect.objectContaining({ msg: "hello", runId: "r", node: "talk" }));
    expect(logged.at(-1)).toMatchObject({ runId: "r", code: "write_invalid" });
    expect(lines.join()).not.toContain("SECRET");
  });

  test("the log is silent by default", async () => {
    const a = step(state, { writes: ["text"], run: (_, { log, exit }) => exit.done({ text: log.level }) });
    expect((await js.execute(line(state, { a }), {})).envelope.get("text").value).toBe("silent");
  });
});
