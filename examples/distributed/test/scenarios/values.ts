import { edit, graph, key, node } from "pactgraph";
import { human, stream } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { expect } from "vitest";
import { z } from "zod";
import type { Scenario } from "../scenario.ts";
import { line, SINGLE_SHOT } from "./parts.ts";

/** What JSON would change or lose. */
const awkward = () => ({
  date: new Date(1_700_000_000_000),
  map: new Map([[1, new Set([2n ** 70n])]]),
  bytes: new Uint8Array([0, 255]),
  numbers: [Number.NaN, -0, Number.POSITIVE_INFINITY],
  absent: undefined,
  text: "nul \0, half a pair \ud83d, 潮",
});

const state = {
  given: key(z.unknown()),
  answered: key(z.unknown()),
  secret: key(z.string(), { default: "unread" }),
  shelf: key(z.map(z.string(), z.unknown()), { default: new Map() }),
};

const priced = { order: key(z.object({ price: z.number().transform((dollars) => dollars * 100), note: z.string() })) };
const ORDER = { input: ["order"], output: ["order"] } as const;

export const quietModel = fakeModel("quiet", () => "Twelve bytes");

export const values: Record<string, Scenario> = {
  "a node that changes a Date or bytes that it has read changes them for nobody else": () => {
    const seen: unknown[] = [];
    const spoil = node(state, {
      reads: ["given"],
      run({ given }, { exit }) {
        const { date, bytes } = given as ReturnType<typeof awkward>;
        date.setTime(0);
        bytes.fill(9);
        return exit.done();
      },
    });
    const edges = { spoil: [{ when: ({ given }: { given: unknown }) => seen.push(given), to: "done" }, "done"] };
    return {
      graph: line(state, { spoil }, { name: "unspoilt", input: ["given"], output: ["given"], edges }),
      async play(run) {
        const { output } = await run.execute({ given: awkward() });
        expect([output, seen]).toStrictEqual([{ given: awkward() }, [awkward()]]);
      },
    };
  },

  "a condition fails that reads a key out of its sight": () => {
    const idle = node(state, { run: (_, { exit }) => exit.done() });
    const edges = { idle: [{ when: ({ secret }: { secret?: string }) => secret, to: "done" }, "done"] };
    return {
      graph: line(state, { idle }, { name: "unsighted", edges }),
      async play(run) {
        const { error } = await run.execute();
        expect(error).toMatchObject({ code: "condition_failed", message: expect.stringContaining('"secret"') });
      },
    };
  },

  "neither a subgraph nor a resolution has a price transformed twice": () => {
    const plain = { order: key(z.object({ price: z.number(), note: z.string() })) };
    const wrap = node(plain, {
      reads: ["order"],
      writes: ["order"],
      run: ({ order }, { exit }) => exit.done({ order: { ...order, note: "gift" } }),
    });
    const part = graph(plain, { name: "part", ...ORDER, nodes: { wrap }, start: "wrap", edges: { wrap: "done" } });
    const pay = node(priced, {
      reads: ["order"],
      writes: ["order?"],
      contract: SINGLE_SHOT,
      run: () => Promise.reject(new Error("no reply")),
    });
    return {
      graph: line(priced, { part, pay }, { name: "priced", ...ORDER }),
      async play(run) {
        const order = { price: 4000, note: "gift" };
        expect((await run.execute({ order: { price: 40, note: "" } })).entries.order?.value).toEqual(order);
        const resolving = run.resolve("pay", { action: "complete", writes: { order } });
        await expect(resolving).rejects.toMatchObject({ code: "write_invalid" });
      },
    };
  },

  "usage that a model does not report is estimated under a budget": () => {
    const ask = stream(state, { model: quietModel, prompt: () => "Go on", apply: (_, { exit }) => exit.done() });
    return {
      graph: line(state, { ask, again: ask }, { name: "estimated" }),
      async play(run) {
        expect(await run.execute({}, { maxTokens: 5 })).toMatchObject({
          error: { code: "token_budget_exceeded", node: "again" },
          usage: { inputTokens: 6, outputTokens: 3, estimated: true },
        });
      },
    };
  },

  "values keep their types as input, answer, edit and output, and a node sees only what it reads": () => {
    const seen: unknown[] = [];
    const ask = human(state, {
      writes: ["answered"],
      ask: () => "Anything?",
      answer: z.unknown(),
      apply: (answered, { exit }) => exit.done({ answered }),
    });
    const store = node(state, {
      reads: ["given", "answered"],
      writes: ["shelf"],
      run(read, { exit }) {
        seen.push({ ...read }, Object.isFrozen(read.given));
        return exit.done({ shelf: edit((shelf) => void shelf.set("kept", read.answered)) });
      },
    });
    return {
      graph: line(state, { ask, store }, { name: "values", input: ["given"], output: ["given", "shelf"] }),
      async play(run) {
        await run.execute({ given: awkward() });
        const { output } = await run.answer("ask", awkward());
        expect(output).toStrictEqual({ given: awkward(), shelf: new Map([["kept", awkward()]]) });
        expect(seen).toStrictEqual([{ given: awkward(), answered: awkward() }, true]);
      },
    };
  },

  "an edit of a string is refused for what it is": () => {
    const change = node(state, { writes: ["secret"], run: (_, { exit }) => exit.done({ secret: edit(() => {}) }) });
    return {
      graph: line(state, { change }, { name: "uneditable" }),
      async play(run) {
        expect((await run.execute()).error?.message).toContain("holds nothing with parts");
      },
    };
  },

  "a value that cannot be stored fails at its write": () => {
    const leak = node(state, { writes: ["given"], run: (_, { exit }) => exit.done({ given: { call: () => 1 } }) });
    return {
      graph: line(state, { leak }, { name: "unstorable" }),
      async play(run) {
        expect((await run.execute()).error).toMatchObject({ code: "value_not_storable", node: "leak" });
      },
    };
  },
};
