import { graph, parallel, seal } from "pactgraph";
import { human } from "pactgraph/nodes";
import { expect } from "vitest";
import { z } from "zod";
import type { Scenario } from "../scenario.ts";
import { line, logging, state } from "./parts.ts";

const asking = (prompt: string) =>
  human(state, {
    writes: ["log"],
    ask: () => prompt,
    answer: z.string(),
    apply: (reply, { exit }) => exit.done({ log: [reply] }),
  });

const desk = (prompt: string) =>
  graph(state, {
    name: "desk",
    output: ["log"],
    nodes: { open: logging("open"), ask: asking(prompt) },
    start: "open",
    edges: { open: "ask", ask: "done" },
  });

export const questions: Record<string, Scenario> = {
  "a nested question outlasts an invalid answer": () => ({
    graph: line(state, { desk: desk("Name?"), close: logging("close") }, { name: "nested", output: ["log"] }),
    async play(run) {
      const asked = await run.execute();
      expect(asked.waiting).toEqual([{ node: "desk/ask", prompt: "Name?" }]);
      await expect(run.answer("desk/ask", 7)).rejects.toMatchObject({ code: "answer_invalid" });
      expect(await run.resume()).toEqual(asked);
      expect((await run.answer("desk/ask", "Ebb")).output).toEqual({ log: ["open", "Ebb", "close"] });
    },
  }),

  "two branches that are answered in reverse merge in the order written": () => ({
    graph: line(state, { both: parallel({ a: desk("A?"), b: desk("B?") }) }, { name: "branches", output: ["log"] }),
    async play(run) {
      const a = { node: "both/a/ask", prompt: "A?" };
      const b = { node: "both/b/ask", prompt: "B?" };
      expect((await run.execute()).waiting).toEqual([a, b]);
      expect((await run.answer(b.node, "b")).waiting).toEqual([a]);
      await expect(run.answer(b.node, "again")).rejects.toMatchObject({ code: "answer_stale" });
      expect((await run.answer(a.node, "a")).entries).toEqual({
        log: { value: ["open", "a", "open", "b"], origin: "user", writer: b.node },
      });
      await expect(run.answer(a.node, "late")).rejects.toMatchObject({ code: "answer_stale" });
    },
  }),

  "an answer to one round of a loop is stale in the next": () => ({
    graph: seal(
      graph(state, {
        name: "rounds",
        output: ["log"],
        nodes: { ask: asking("More?") },
        start: "ask",
        edges: { ask: [{ when: ({ log }) => log.length < 2, to: "ask" }, "done"] },
      }),
    ),
    async play(run) {
      await run.execute();
      const answers = { [run.idOf("ask")]: { value: "first" } };
      expect((await run.resume({ answers })).status).toBe("suspended");
      await expect(run.resume({ answers })).rejects.toMatchObject({ code: "answer_stale" });
      expect((await run.answer("ask", "second")).output).toEqual({ log: ["first", "second"] });
    },
  }),
};
