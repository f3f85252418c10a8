import { createRegistry, edit, execute, key, memoryJournal, model } from "pactgraph";
import { checkpoint } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { errorOf } from "./endings.ts";
import { asking, js, type Loose, line, step, toolNamed, writing } from "./plain.ts";

const state = {
  text: key(z.string()),
  doc: key(z.object({ tags: z.array(z.string()) })),
  log: key(z.array(z.string()).max(1), { default: [], reduce: (all, more) => void all.push(...more) }),
  sum: key(z.number(), { default: 10, reduce: (sum, more) => sum + more }),
  "review.tone": key(z.string()),
  "review.logic": key(z.string()),
  reviewer: key(z.string()),
  scratch: key(z.string(), { memoryClass: "ephemeral" }),
  cache: key(z.string(), { memoryClass: "ephemeral", default: "cold" }),
};
const addTag = edit<{ tags: string[] }>((doc) => void doc.tags.push("new"));

describe("origins", () => {
  const [pen, brain] = [toolNamed("pen"), model("brain")];
  const needing = (...requiredCapabilities: unknown[]) => ({ contract: { requiredCapabilities } });
  test.each([
    ["a plain node", "system", writing(state, { text: "x" })],
    ["an observation", "system", writing(state, { text: "x" }, { kind: "observation" })],
    ["a node that needs a tool", "tool", writing(state, { text: "x" }, needing(pen))],
    ["a node that needs a tool and a model", "llm", writing(state, { text: "x" }, needing(pen, brain))],
    ["a stream node", "llm", writing(state, { text: "x" }, { kind: "stream" })],
    ["a human node", "user", asking(state, { text: "x" })],
  ])("%s writes as %s", async (_, origin, a) => {
    const registry = createRegistry([pen, fakeModel("brain", [])]);
    const run = await execute(line(state, { a }), {}, { registry, onQuestion: () => ({ value: true }) });
    expect(run.envelope.get("text")).toEqual({ value: "x", origin, writer: "a" });
  });

  test("input has its own origin, and like a default no writer", async () => {
    const { envelope } = await execute(line(state, { a: step(state) }, { input: ["text"] }), { text: "x" });
    expect(envelope.get("text")).toStrictEqual({ value: "x", origin: "input" });
    expect(envelope.get("sum")).not.toHaveProperty("writer");
    expect(envelope.keys().toSorted()).toEqual(["cache", "log", "sum", "text"]);
  });
});

test.each([
  ["a missing key", {}, /"text" is missing/],
  ["a wrong value", { text: 1 }, /"text"/],
  ["a key that is not an input", { text: "", sum: 1 }, /"sum"/],
  ["no object", null, /object/],
])("input with %s is refused", async (_, input, message) => {
  const running = execute(line(state, { a: step(state) }, { input: ["text"] }), input as Loose);
  await expect(running).rejects.toMatchObject({ code: "input_invalid", message: expect.stringMatching(message) });
});

test("a node sees only the present keys of its reads, and a pattern stops at the dot", async () => {
  const seen: unknown[] = [];
  const a = writing(state, { "review.tone": "warm", reviewer: "r", text: "x" });
  const b = step(state, { reads: ["review.*", "doc?"], run: (s, c) => c.exit.done(void seen.push(s, c.state)) });
  await execute(line(state, { a, b }), {});
  expect(seen).toStrictEqual([{ "review.tone": "warm" }, { "review.tone": "warm" }]);
});

test("reducers fold checked updates, and each run starts from the default", async () => {
  const sealed = line(
    state,
    { a: writing(state, { log: ["a"], sum: 1 }), b: writing(state, { log: ["b"], sum: -11 }) },
    { output: ["log", "sum"] },
  );
  for (const run of await Promise.all([js.execute(sealed, {}), js.execute(sealed, {})])) {
    expect(run.output).toEqual({ log: ["a", "b"], sum: 0 });
    expect(Object.isFrozen(run.output.log)).toBe(true);
  }
});

test("an edit changes the value and leaves the caller's input alone", async () => {
  const doc = { tags: ["old"] };
  const run = await execute(line(state, { a: writing(state, { doc: addTag }) }, { input: ["doc"] }), { doc });
  expect(run.envelope.get("doc")).toEqual({ value: { tags: ["old", "new"] }, origin: "system", writer: "a" });
  expect(doc).toEqual({ tags: ["old"] });
});

const policy = (contextPolicy: object) => ({ contract: { contextPolicy } });
test.each([
  ["an undeclared write", "boundary_violation", { reviewer: "SECRET" }, { writes: ["text"] }],
  ["a promised write left out", "boundary_violation", {}, { writes: ["text", "reviewer"] }],
  ["a write outside the pattern", "boundary_violation", { reviewer: "" }, { writes: ["text", "review.*"] }],
  ["a write past maxEntryBytes", "boundary_violation", { reviewer: "ééé" }, policy({ maxEntryBytes: 5 })],
  [
    "a write past maxCollectionItems",
    "boundary_violation",
    { doc: { tags: ["a", "b"] } },
    policy({ maxCollectionItems: 1 }),
  ],
  ["a literal in place of an exit", "boundary_violation", {}, { run: () => ({ text: "x" }) }],
  ["a wrong value", "write_invalid", { sum: "SECRET" }, {}],
  ["an update that misses the schema", "write_invalid", { log: ["a", "b"] }, {}],
  ["an edit of an absent value", "write_invalid", { doc: addTag }, {}],
  ["an edit of a key with a reducer", "write_invalid", { log: edit(() => {}) }, {}],
  ["a misspelled outcome", "unrouted_outcome", {}, { run: (_: unknown, c: Loose) => c.exit.dnoe({ text: "x" }) }],
])("%s fails with %s and commits nothing", async (_, code, values, spec) => {
  const run = await execute(line(state, { a: writing(state, { text: "x", ...values }, spec) }), {});
  expect(run).toMatchObject({ status: "failed", error: { code, node: "a" } });
  expect(errorOf(run).message).not.toContain("SECRET");
  expect(run.envelope.get("text")).toBeUndefined();
});

test("a write exactly at its policy's bounds is accepted", async () => {
  const a = writing(state, { text: "éé", log: ["a"] }, policy({ maxEntryBytes: 4, maxCollectionItems: 1 }));
  expect((await execute(line(state, { a }), {})).status).toBe("completed");
});

test("a reducer that throws fails the run, and none of the node's writes commit", async () => {
  const cause = new Error("no");
  const reduce = () => {
    throw cause;
  };
  const own = { ...state, bad: key(z.number(), { default: 0, reduce }) };
  const run = await execute(line(own, { a: writing(own, { text: "x", bad: 1 }) }), {});
  expect(run).toMatchObject({ status: "failed", error: { node: "a", cause } });
  expect(run.envelope.get("text")).toBeUndefined();
});

describe.each([
  ["with", memoryJournal],
  ["without", () => undefined],
])("checkpoint requests %s a journal", (_, journal) => {
  test.each([
    [true, undefined, "cold"],
    [false, "notes", "warm"],
  ])("evictMemory %s leaves %s and %s", async (evictMemory, scratch, cache) => {
    const request = { reason: "tidy", priority: 3, evictMemory };
    const a = writing(state, { text: "x", scratch: "notes", cache: "warm" });
    const sealed = line(state, { a, save: checkpoint(request) }, { output: ["text", "scratch?", "cache"] });
    const run = await js.execute(sealed, {}, { journal: journal() });
    expect(run.checkpoints).toMatchObject([{ ...request, node: "save", id: expect.any(String) }]);
    expect(run.output).toEqual({ text: "x", scratch, cache });
  });

  test("a visit that fails to commit leaves no checkpoint", async () => {
    const a = step(state, { writes: ["text"], run: (_, c) => c.exit.done(c.requestCheckpoint({ reason: "early" })) });
    const run = await js.execute(line(state, { a }), {}, { journal: journal() });
    expect(run).toMatchObject({ status: "failed", checkpoints: [] });
  });
});

test.each(["__proto__", "constructor", "toString", "then", "草稿", "a b", ""])(
  "%j is a safe name for a key, a node and a run",
  async (name) => {
    const own = { [name]: key(z.string()) };
    const seen: unknown[] = [];
    const echo = step(own, {
      reads: [`${name}?`],
      writes: [name],
      run: (s, { exit }) => exit.done({ [name]: `${seen.push(s[name])}` }),
    });
    const sealed = line(own, { [name]: echo }, { input: [`${name}?`], output: [name] });
    await js.execute(sealed, {});
    const runId = name || "an id cannot be empty";
    const run = await js.execute(sealed, { [name]: "in" }, { runId, journal: memoryJournal() });
    expect(seen).toEqual([undefined, "in"]);
    expect(run.runId).toBe(runId);
    expect(Object.entries(run.output)).toEqual([[name, "2"]]);
    expect(Object.entries(run.visits)).toEqual([[name, 1]]);
  },
);
