import { edit, key, node } from "pactgraph";
import { human } from "pactgraph/nodes";
import { expect } from "vitest";
import { z } from "zod";
import type { Scenario } from "../scenario.ts";
import { line } from "./parts.ts";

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

export const values: Record<string, Scenario> = {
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
