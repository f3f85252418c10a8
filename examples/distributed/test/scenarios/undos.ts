import { DefiniteError, graph, map, node, race } from "pactgraph";
import { receive } from "pactgraph/nodes";
import { expect } from "vitest";
import { z } from "zod";
import type { Scenario } from "../scenario.ts";
import { doing, line, logging, SINGLE_SHOT, state } from "./parts.ts";

const decline = doing(() => Promise.reject(new Error("declined")));

/** Two visits that can be undone, and then a failure. The first call of the first undo throws `trouble`. */
function booking(name: string, trouble?: Error) {
  const seen: string[] = [];
  const release = node(state, {
    reads: ["log"],
    contract: SINGLE_SHOT,
    run({ log }, { exit }) {
      if (seen.push(log.join()) === 1 && trouble) throw trouble;
      return exit.done();
    },
  });
  const nodes = { flight: logging("flight"), hotel: logging("hotel"), decline };
  return { seen, graph: line(state, nodes, { name, undo: { flight: release, hotel: release } }) };
}

export const undos: Record<string, Scenario> = {
  "a failure undoes the finished visits, latest first, each with the values that it left": () => {
    const { graph, seen } = booking("undo");
    return {
      graph,
      async play(run) {
        expect(await run.execute()).toMatchObject({ error: { node: "decline" }, undone: ["hotel", "flight"] });
        expect((await run.resume()).status).toBe("failed");
        expect(seen).toEqual(["flight,hotel", "flight"]);
      },
    };
  },

  "an undo that fails is tried again by resume": () => {
    const { graph, seen } = booking("undo-fails", new DefiniteError("offline"));
    return {
      graph,
      async play(run) {
        expect(await run.execute()).toMatchObject({ error: { code: "undo_failed" }, undone: [] });
        expect(await run.resume()).toMatchObject({ error: { node: "decline" }, undone: ["hotel", "flight"] });
        expect(seen).toEqual(["flight,hotel", "flight,hotel", "flight"]);
      },
    };
  },

  "an undo in doubt waits for a resolution": () => {
    const { graph, seen } = booking("undo-in-doubt", new Error("The line went dead."));
    return {
      graph,
      async play(run) {
        expect((await run.execute()).waiting).toMatchObject([{ node: "hotel/undo" }]);
        expect((await run.resolve("hotel/undo", { action: "complete" })).undone).toEqual(["hotel", "flight"]);
        expect(seen).toEqual(["flight,hotel", "flight"]);
      },
    };
  },

  "the items of a map are undone before the parent's onError is taken": () => {
    const released: number[] = [];
    const release = node(state, {
      reads: ["item"],
      run({ item }, { exit }) {
        released.push(item);
        return exit.done();
      },
    });
    const each = graph(state, {
      name: "hold",
      input: ["item"],
      nodes: { hold: doing(() => {}) },
      start: "hold",
      edges: { hold: "done" },
      undo: { hold: release },
    });
    const order = graph(state, {
      name: "order",
      input: ["items"],
      nodes: { all: map(state, { over: "items", as: "item", each, concurrency: 1 }), decline },
      start: "all",
      edges: { all: "decline", decline: "done" },
    });
    const apologize = doing(() => released.push(0));
    return {
      graph: line(state, { order, apologize }, { name: "undo-map", input: ["items"], onError: { order: "apologize" } }),
      async play(run) {
        expect((await run.execute({ items: [1, 2] })).status).toBe("completed");
        expect(released).toEqual([2, 1, 0]);
      },
    };
  },

  "what the loser of a race had done is undone": () => {
    const hear = (topic: string) => receive(state, { topic, payload: z.null(), apply: (_, { exit }) => exit.done() });
    const buy = graph(state, {
      name: "buy",
      nodes: { reserve: doing(() => {}), paid: hear("paid") },
      start: "reserve",
      edges: { reserve: "paid", paid: "done" },
      undo: { reserve: doing(() => {}) },
    });
    const edges = { first: { buy: "done", withdrawn: "done" } };
    return {
      graph: line(state, { first: race({ buy, withdrawn: hear("withdrawn") }) }, { name: "undo-loser", edges }),
      async play(run) {
        await run.execute();
        await run.send("withdrawn", null);
        expect(await run.resume()).toMatchObject({ status: "completed", undone: ["first/buy/reserve"] });
      },
    };
  },
};
