import fc from "fast-check";
import { selectTool } from "pactgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { call, desk, spy, WRITES } from "./support/desk.ts";

const SEEDED = { seed: 7, numRuns: 40 };

describe("what a model is offered", () => {
  test("has valid and distinct names, each of which reaches its own tool", async () => {
    const awkward = fc.constantFrom("a.b", "a/b", "a_b", "a_b_2", "__proto__", "think", "x".repeat(64), "x".repeat(70));
    const names = fc.uniqueArray(fc.oneof(awkward, fc.string({ unit: "grapheme", minLength: 1 })), { minLength: 1 });
    const property = fc.asyncProperty(names, async (given) => {
      const tools = given.map((name) => spy(name));
      const first = desk(tools, []);
      await first.start();
      const offered = first.offered() ?? [];
      for (const name of offered) expect(name).toMatch(/^[a-zA-Z0-9_-]{1,64}$/);
      const second = desk(tools, [offered.map((name) => call(name))]);
      await second.start();
      expect(second.told().map(({ content }) => content)).toEqual(given.map((name) => `${name} ok`));
    });
    await fc.assert(property, SEEDED);
  });

  test("holds a tool once, however many selectors chose it", async () => {
    const read = spy("read", { tags: ["files"] });
    const { start, offered } = desk([read], [], { tools: [selectTool({ tags: ["files"] }), read, read] });
    await start();
    expect(offered()).toEqual(["read"]);
  });

  test("wraps an input that is not an object, with its references", async () => {
    const tree: z.ZodType = z.array(z.lazy(() => tree));
    const walk = spy("walk", { input: tree });
    const { start, brain, told } = desk([walk], [[call("walk", { input: [[]] }), call("walk", {})]]);
    await start();
    expect(brain.calls[0]?.tools?.[0]?.inputSchema).toMatchObject({
      type: "object",
      properties: { input: { type: "array", items: { allOf: [{ $ref: "#/properties/input" }] } } },
    });
    expect([walk.received, told()[1]?.isError]).toEqual([[[[]]], true]);
  });
});

test("missing and repeated call ids become distinct, and each call is answered once", async () => {
  const ids = fc.array(fc.constantFrom("", "a", "call_1", "call_2", null), { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(fc.array(ids, { minLength: 1, maxLength: 3 }), async (turns) => {
    const replies = turns.map((turn) => turn.map((id) => call("read", { path: "a" }, id as string)));
    const { start, told, brain } = desk([spy("read")], replies);
    await start();
    const asked = brain.calls.at(-1)?.messages.flatMap(({ toolCalls = [] }) => toolCalls.map(({ id }) => id));
    expect(told().map(({ toolCallId }) => toolCallId)).toEqual(asked);
    expect(new Set(asked?.filter(Boolean)).size).toBe(turns.flat().length);
  });
  await fc.assert(property, SEEDED);
});

describe("a result becomes text", () => {
  const textOf = async (result: unknown, spec = {}, maxResultBytes = 1000) => {
    const tool = spy("act", { ...WRITES, ...spec }, () => result);
    const { start, told } = desk([tool], [[call("act")]], { approveAbove: "destructive", maxResultBytes });
    expect((await start()).status).toBe("completed");
    return told()[0]?.content;
  };
  const circle: Record<string, unknown> = {};
  circle.self = circle;

  test.each([
    ["nothing", undefined, "Done."],
    ["null", null, "null"],
    ["a Date", new Date(0), '"1970-01-01T00:00:00.000Z"'],
    ["a Map", new Map([["a", new Set([1n, Number.NaN])]]), '[["a",["1","NaN"]]]'],
    ["bytes", Uint8Array.of(1, 2), "[1,2]"],
    ["an instance", new URL("file:///a"), '"file:///a"'],
    ["a function", function later() {}, '"[Function: later]"'],
    ["a symbol", Symbol("s"), '"Symbol(s)"'],
    ["a circle", circle, "<ref *1> { self: [Circular *1] }"],
  ])("from %s", async (_, result, expected) => {
    expect(await textOf(result)).toBe(expected);
  });

  test("by the tool's toText", async () => {
    expect(await textOf(2, { toText: (count: number) => `${count} files` })).toBe("2 files");
    expect(() => spy("act", { toText: "text" as never })).toThrow("has invalid toText");
  });

  test("of at most maxResultBytes, and says so", async () => {
    expect(await textOf("ééé", {}, 5)).toBe("éé\n[Cut to 4 of 6 bytes.]");
  });
});
