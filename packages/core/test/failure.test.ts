import { map, parallel } from "pactgraph";
import { describe, expect, test, vi } from "vitest";
import { errorOf } from "./endings.ts";
import {
  cause,
  EFFECT,
  failing,
  gate,
  inside,
  listener,
  logging,
  logOf,
  looping,
  never,
  range,
  settle,
  start,
  state,
  unpaired,
} from "./gates.ts";
import { type Loose, step } from "./plain.ts";

const depths: [string, (node: Loose) => Loose][] = [
  ["", (node) => node],
  ["/child", inside],
  ["/deep", (deep) => parallel({ deep })],
  ["/child/deep/child", (node) => inside(parallel({ deep: inside(node) }))],
];
const handled = { edges: { risky: "done", handler: "done" }, onError: { risky: "handler" } };

describe("onError", () => {
  test.each(depths)("hands a failure at risky%s to the handler, and to no later node", async (path, wrap) => {
    const seen: Loose[] = [];
    const look = (word: string) => logging(word, ({ failure }) => seen.push(failure));
    const nodes = { risky: wrap(failing()), handler: look("handler"), later: look("later") };
    const run = await start(nodes, {}, { ...handled, edges: { risky: "done", handler: "later", later: "done" } });
    expect(logOf(run)).toEqual(["handler", "later"]);
    expect(seen).toMatchObject([{ code: "node_failed", node: `risky${path}`, cause }, undefined]);
  });

  test("is taken only after the last try", async () => {
    const work = vi.fn(() => Promise.reject(cause));
    const risky = logging("", work, { retry: { attempts: 3, backoffMs: 1 } });
    expect(logOf(await start({ risky, handler: logging("handler") }, {}, handled))).toEqual(["handler"]);
    expect(work).toHaveBeenCalledTimes(3);
  });

  const guarded = (handler: Loose) =>
    inside(null, { nodes: { risky: failing(), handler }, start: "risky", ...handled });
  test("inside a branch leaves its siblings running", async () => {
    const { open, opened } = gate();
    const fork = parallel({ slow: logging("slow", () => opened), guarded: guarded(logging("inner", open)) });
    expect(logOf(await start({ fork }))).toEqual(["slow", "inner"]);
  });

  test("passes a handler's own failure outwards", async () => {
    const seen = vi.fn();
    const handler = logging("outer", ({ failure }) => seen(failure.node));
    expect(logOf(await start({ risky: guarded(failing()), handler }, {}, handled))).toEqual(["outer"]);
    expect(seen).toHaveBeenCalledExactlyOnceWith("risky/handler");
  });

  test("cannot catch the end of maxSteps, which counts all branches together", async () => {
    const visited = vi.fn();
    const risky = parallel({ a: looping(40, visited), b: looping(40, visited) });
    const run = await start({ risky, handler: logging("handler") }, { maxSteps: 50 }, handled);
    expect([errorOf(run).code, logOf(run)]).toEqual(["step_limit_exceeded", []]);
    expect(visited.mock.calls.length).toBeLessThanOrEqual(50);
    expect(visited.mock.calls.length).toBeGreaterThan(40);
  });
});

describe("a failing branch", () => {
  test.each(depths)("at bad%s aborts safe siblings, awaits effects and merges nothing", async (path, wrap) => {
    const [safe, effect, finish] = [gate(), gate(), gate()];
    const { events, onEvent } = listener();
    const fork = parallel({
      quick: logging("quick"),
      safe: wrap(logging("safe", ({ signal }) => Promise.resolve(safe.open(signal)).then(never))),
      effect: wrap(
        logging("effect", ({ signal }) => Promise.all([effect.open(signal), finish.opened]), { contract: EFFECT }),
      ),
      bad: wrap(failing(Promise.all([safe.opened, effect.opened]))),
    });
    const running = start({ before: logging("before"), fork }, { onEvent });
    const signals = await Promise.all([safe.opened, effect.opened]);
    await settle();
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, false]);
    expect(events.at(-1).type).not.toBe("run-end");
    finish.open();
    const run = await running;
    expect(errorOf(run)).toMatchObject({ node: `fork/bad${path}`, cause });
    expect([logOf(run), unpaired(events)]).toEqual([["before"], []]);
  });

  test("keeps the queued items of a map from starting", async () => {
    const run = vi.fn(({ item }, { exit }) => (item === 2 ? Promise.reject(cause) : exit.done()));
    const each = step(state, { reads: ["item"], run });
    const all = map(state, { each, as: "item", over: "items", concurrency: 1 });
    const fill = step(state, { writes: ["items"], run: (_, { exit }) => exit.done({ items: range(100) }) });
    expect((await start({ fill, all })).error.node).toBe("all/2");
    expect(run).toHaveBeenCalledTimes(3);
  });
});
