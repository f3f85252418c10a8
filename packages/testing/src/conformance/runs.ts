// Whole runs, which use a journal as the runtime really does.
import assert from "node:assert/strict";
import { execute, graph, type Journal, key, map, node, type Run, readRun, resume, seal } from "pactgraph";
import { human } from "pactgraph/nodes";
import { z } from "zod";
import { refuses } from "./moves.ts";
import { type Cases, storableValues } from "./samples.ts";

const state = {
  items: key(z.array(z.unknown())),
  item: key(z.unknown()),
  copies: key(z.array(z.unknown()), { default: [], reduce: (all, more) => [...all, ...more] }),
};

const copy = node(state, {
  reads: ["item"],
  writes: ["copies"],
  run: ({ item }, { exit }) => exit.done({ copies: [{ item }] }),
});
const copyAll = map(state, { over: "items", as: "item", each: copy });

function shipper(effect: () => unknown) {
  return node(state, {
    contract: { sideEffectClass: "external", idempotency: "single-shot" },
    async run(_, { exit }) {
      await effect();
      return exit.done();
    },
  });
}

/** Copies each item in a branch of its own, asks, and then has its one effect. */
function shipping(effect: () => unknown) {
  const approve = human(state, {
    ask: () => "Ship?",
    answer: z.literal("yes"),
    apply: (_, { exit }) => exit.done(),
  });
  return seal(
    graph(state, {
      name: "shipping",
      input: ["items"],
      output: ["copies"],
      nodes: { copyAll, approve, ship: shipper(effect) },
      start: "copyAll",
      edges: { copyAll: "approve", approve: "ship", ship: "done" },
    }),
  );
}

function awaited(run: Run, kind: "question" | "in-doubt"): string {
  const waiting = run.status === "suspended" ? run.waiting : [];
  assert.deepEqual([run.status, ...waiting.map((item) => item.kind)], ["suspended", kind]);
  return waiting[0]?.id as string;
}

async function untilAsked(journal: Journal, effect: () => unknown, items: unknown[] = [1, 2]) {
  const sealed = shipping(effect);
  const stored = { journal, runId: "run" };
  const id = awaited(await execute(sealed, { items }, stored), "question");
  return { sealed, stored, approve: () => resume(sealed, { ...stored, answers: { [id]: { value: "yes" } } }) };
}

export const runs: Cases = {
  async "carries a run and its values across a question"(journal) {
    const { approve } = await untilAsked(journal, () => {}, storableValues());
    assert.equal((await approve()).status, "completed");
    const { status, output } = await readRun(journal, "run");
    assert.equal(status, "completed");
    assert.deepEqual(output, { copies: storableValues().map((item) => ({ item })) });
    await refuses("answer_stale", approve);
  },

  async "has every plain step stored when an effect starts, also if it writes behind"(journal) {
    const items = Array.from({ length: 200 }, (_, index) => index);
    const seen: unknown[] = [];
    const nodes = { copyAll, ship: shipper(async () => seen.push((await readRun(journal, "run")).steps.length)) };
    const edges = { copyAll: "ship", ship: "done" } as const;
    const sealed = seal(graph(state, { name: "direct", input: ["items"], nodes, start: "copyAll", edges }));
    assert.equal((await execute(sealed, { items }, { journal, runId: "run" })).status, "completed");
    assert.deepEqual(seen, [items.length + 1]);
  },

  async "takes one of two answers that come together"(journal) {
    let shipped = 0;
    const { approve } = await untilAsked(journal, () => shipped++);
    const results = await Promise.allSettled([approve(), approve()]);
    const ends = results.map((result) => (result.status === "fulfilled" ? result.value.status : result.reason.code));
    assert.match(String(ends.sort()), /^(answer_stale,completed|completed,run_busy)$/);
    assert.equal(shipped, 1);
  },

  async "leaves an effect in doubt when its run is taken over midway, until its result comes"(journal) {
    const takeovers: Run[] = [];
    const { sealed, stored, approve } = await untilAsked(journal, async (): Promise<void> => {
      const elsewhere = shipping(() => {});
      takeovers.push(await resume(elsewhere, { journal, runId: "run", takeOver: true }));
    });
    const former = await approve();
    assert.equal(former.status === "failed" && former.error.code, "run_busy");
    awaited(takeovers[0] as Run, "in-doubt");
    const run = await resume(sealed, stored);
    assert.deepEqual([run.status, takeovers.length], ["completed", 1]);
  },
};
