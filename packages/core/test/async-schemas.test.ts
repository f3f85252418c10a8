import { checkSchema, createRegistry, memoryJournal, SINGLE_SHOT } from "pactgraph";
import { fakeModel } from "pactgraph/testing";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { z } from "zod";
import * as mini from "zod/mini";
import { z as z3 } from "zod/v3";
import { asking, js, type Loose, line, step, toolNamed, writing } from "./plain.ts";

const turn = () => new Promise((resolve) => setImmediate(resolve));
let unhandled: unknown[];
let lookups: number;
const note = (reason: unknown) => void unhandled.push(reason);

beforeEach(() => {
  [unhandled, lookups] = [[], 0];
  process.on("unhandledRejection", note);
});

afterEach(async () => {
  await turn();
  await turn();
  process.off("unhandledRejection", note);
  expect(unhandled).toEqual([]);
});

/** It is not declared `async`, so nothing shows that it is until it has run. */
function lookUp(): Promise<never> {
  lookups++;
  return Promise.reject(new Error("the database is down"));
}

describe("an async schema that rejects runs once", () => {
  const Tree: Loose = z.object({
    get children() {
      return z.array(Tree).optional();
    },
    id: z.string().refine(lookUp).optional(),
  });

  test.each<[string, Loose, unknown]>([
    ["refine", z.string().refine(lookUp), "a"],
    ["superRefine", z.string().superRefine(lookUp), "a"],
    ["transform", z.string().transform(lookUp), "a"],
    ["custom", z.custom(lookUp), "a"],
    ["a codec", z.codec(z.string(), z.string(), { decode: lookUp, encode: String }), "a"],
    ["deep inside", z.object({ all: z.record(z.string(), z.array(z.string().refine(lookUp))) }), { all: { a: ["a"] } }],
    ["a union", z.union([z.number(), z.string().refine(lookUp)]), "a"],
    ["lazy", z.lazy(() => z.string().refine(lookUp)), "a"],
    ["a recursive object", Tree, { children: [{ id: "a" }] }],
    ["zod mini", mini.string().check(mini.refine(lookUp)), "a"],
    ["zod 3", z3.object({ id: z3.string().refine(lookUp) }), { id: "a" }],
  ])("as %s", async (_, schema, value) => {
    await expect(checkSchema(schema, value)).rejects.toThrow("the database is down");
    expect(lookups).toBe(1);
  });

  test("beside another that rejects", async () => {
    await expect(checkSchema(z.string().refine(lookUp).refine(lookUp), "a")).rejects.toThrow("down");
    expect(lookups).toBe(2);
  });

  test("before another that throws at once", async () => {
    await expect(checkSchema(z.string().refine(lookUp).refine(JSON.parse), "{")).rejects.toThrow();
    expect(lookups).toBe(1);
  });

  test("beside another that throws at once", async () => {
    const schema = z.object({ a: z.object({ id: z.string().refine(lookUp) }), b: z.string().refine(JSON.parse) });
    await expect(checkSchema(schema, { a: { id: "a" }, b: "{" })).rejects.toThrow();
    expect(lookups).toBe(1);
  });

  const id = z.string().refine(lookUp);
  const state = { id: js.key(id) };
  const apply = (_: unknown, { exit }: Loose) => exit.done();
  const run = (only: Loose, options: Loose = {}) => js.execute(line(state, { only }), {}, options);
  const call = (spec: Loose) => {
    const tool = toolNamed("find", { effects: [], ...spec });
    return run(js.tool(state, { capability: tool, args: () => "a", apply }), { registry: createRegistry([tool]) });
  };
  const errorOf = (running: Promise<Loose>) => running.then(({ error }) => error).catch((error) => error);

  test.each<[string, string, () => Promise<unknown>]>([
    ["an input", "input_invalid", () => js.execute(line(state, { a: step(state) }, { input: ["id"] }), { id: "a" })],
    ["a write", "write_invalid", () => run(writing(state, { id: "a" }))],
    ["a tool's arguments", "node_failed", () => call({ input: id })],
    ["a tool's result", "node_failed", () => call({ output: id })],
    [
      "a model's reply",
      "node_failed",
      () => {
        const model = fakeModel("m", ['"a"']);
        return run(js.stream(state, { model, output: id, prompt: () => "Go", apply }), {
          registry: createRegistry([model]),
        });
      },
    ],
    [
      "a schema with its own JSON form",
      "node_failed",
      () => call({ input: js.withJsonSchema(id, { type: "string" }) }),
    ],
    [
      "an answer",
      "answer_invalid",
      () => run(asking(state, {}, { answer: id }), { onQuestion: () => ({ value: "a" }) }),
    ],
    [
      "a payload",
      "payload_invalid",
      async () => {
        const sealed = line(state, { wait: js.receive(state, { topic: "t", payload: id, apply }) });
        const options = { journal: memoryJournal(), runId: "r" };
        await js.execute(sealed, {}, options);
        return js.send(sealed, { ...options, topic: "t", payload: "a" });
      },
    ],
  ])("on %s, and fails with %s", async (_, code, act) => {
    expect(await errorOf(act())).toMatchObject({ code });
    expect(lookups).toBe(1);
  });

  test("on the write of an effect, which is then in doubt", async () => {
    const paying = writing(state, { id: "a" }, { contract: SINGLE_SHOT });
    expect(await run(paying, { journal: memoryJournal() })).toMatchObject({ waiting: [{ kind: "in-doubt" }] });
    expect(lookups).toBe(1);
  });
});

test("an agent checks a call's arguments as it plans the call and as it makes it, and tells its model of a failure", async () => {
  const own = { chat: js.messagesKey({}) };
  const exists = (id: string) => (id === "lost" ? lookUp() : Promise.resolve(++lookups));
  const tool = toolNamed("find", { effects: [], input: z.object({ id: z.string().refine(exists) }) });
  const calls = ["a", "lost"].map((id) => ({ type: "tool-call" as const, id, name: "find", args: { id } }));
  const model = fakeModel("m", [calls, "Sorry."]);
  const sealed = js.seal(js.agent(own, { messages: "chat", model, tools: [tool] }));
  const input = { chat: [{ role: "user", content: "Go" }] };
  const { output } = await js.execute(sealed, input, { registry: createRegistry([model, tool]) });
  expect(output.chat.slice(2, 4)).toMatchObject([{ content: "find" }, { isError: true }]);
  expect(lookups).toBe(3);
});

test("an async refinement that settles gives zod's own result, from one run", async () => {
  const known = z.object({ id: z.string().refine(async (id) => ++lookups > 0 && id === "a", "is unknown") });
  expect(await checkSchema(known, { id: "a", stray: 1 })).toEqual({ value: { id: "a" } });
  expect(await checkSchema(known, { id: "b" })).toEqual({ problem: "at id: is unknown" });
  expect(lookups).toBe(2);
});

test("a schema that has been checked with still works by itself", async () => {
  const even = z.object({ n: z.number().refine((n) => n % 2 === 0, "is odd") });
  expect(await checkSchema(even, { n: 1 })).toEqual({ problem: "at n: is odd" });
  expect(even.parse({ n: 2 })).toEqual({ n: 2 });
  expect(even.safeParse({ n: 3 }).error?.issues).toMatchObject([{ message: "is odd" }]);
});
