// A visit's activity also evaluates the conditions on its edge.
import { edit, graph, key, node, seal } from "pactgraph";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { looping, SINGLE_SHOT } from "./graphs.ts";
import { activitiesOf, failedWith, serve } from "./harness.ts";

const state = { note: key(z.string(), { default: "kept" }), list: key(z.array(z.number()), { default: [] }) };

test("a step with a condition on its edge is one activity", async () => {
  const loop = looping(3);
  const { runs } = await serve([loop]);
  const run = await runs.execute(loop, {});
  expect(run).toMatchObject({ output: { seen: [0, 1, 2] } });
  expect(await activitiesOf(run.runId)).toEqual(["visit", "visit", "visit"]);
});

test("a condition sees the visit's edits, and the keys that it could have written and did not", async () => {
  const seen: unknown[] = [];
  const grow = node(state, {
    writes: ["list"],
    run: (_, { exit }) => exit.done({ list: edit((list) => void list.push(1)) }),
  });
  const idle = node(state, { writes: ["note?"], run: (_, { exit }) => exit.done({}) });
  const when = (values: object) => seen.push({ ...values }) > 0;
  const sealed = seal(
    graph(state, {
      name: "seeing",
      nodes: { grow, idle },
      start: "grow",
      edges: { grow: [{ when, to: "idle" }, "done"], idle: [{ when, to: "done" }, "done"] },
    }),
  );
  const { runs } = await serve([sealed]);
  expect((await runs.execute(sealed, {})).status).toBe("completed");
  expect(seen).toEqual([{ list: [1] }, { note: "kept" }]);
});

test("a condition that throws does not cost the effect before it its result", async () => {
  const work = vi.fn();
  let isMended = false;
  const pay = node(state, { contract: SINGLE_SHOT, run: (_, { exit }) => work() ?? exit.done() });
  const when = () => isMended || expect.unreachable("broken");
  const sealed = seal(
    graph(state, { name: "throwing", nodes: { pay }, start: "pay", edges: { pay: [{ when, to: "done" }, "done"] } }),
  );
  const { runs } = await serve([sealed]);
  const run = await runs.execute(sealed, {});
  expect(run).toMatchObject(failedWith("condition_failed", "broken"));
  isMended = true;
  expect((await runs.resume(sealed, { runId: run.runId })).status).toBe("completed");
  expect(work).toHaveBeenCalledOnce();
});
