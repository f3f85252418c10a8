import { execute, graph, memoryJournal, node, PURE, readRun, seal } from "pactgraph";
import { expect, test } from "vitest";

async function storedMessage(thrown: unknown) {
  const only = node({}, { contract: PURE, run: () => Promise.reject(thrown) });
  const journal = memoryJournal();
  const sealed = seal(graph({}, { name: "g", nodes: { only }, start: "only", edges: { only: "done" } }));
  const run = await execute(sealed, {}, { journal });
  const { error } = await readRun(journal, run.runId);
  expect(run).toMatchObject({ error: { message: error?.message } });
  return error?.message.replace('node "only" failed: ', "") as string;
}

const circle: Record<string, unknown> = { id: 1n };
circle.self = circle;
const refused = [new Error("connect ECONNREFUSED ::1:80"), new Error("connect ECONNREFUSED 127.0.0.1:80")];

test.each([
  [{ status: 402, reason: "card declined" }, '{"status":402,"reason":"card declined"}'],
  [{ message: "declined", status: 402 }, 'declined {"status":402}'],
  [{ status: 401, headers: { Authorization: "Bearer x" } }, '{"status":401,"headers":{"Authorization":"[redacted]"}}'],
  [circle, '{"id":"1","self":"…"}'],
  [new TypeError("fetch failed", { cause: new Error("reset") }), "fetch failed (cause: reset)"],
  [new Error("no: reset", { cause: new Error("reset") }), "no: reset"],
  [new Error("no", { cause: new Error("a", { cause: { code: 7 } }) }), 'no (cause: a) (cause: {"code":7})'],
  [
    new TypeError("fetch failed", { cause: new AggregateError(refused) }),
    "fetch failed (cause: connect ECONNREFUSED ::1:80; connect ECONNREFUSED 127.0.0.1:80)",
  ],
])("what a node threw can be read in the stored error: %#", async (thrown, expected) => {
  expect(await storedMessage(thrown)).toBe(expected);
});

test("the detail has a bound", async () => {
  const endless = new Error("again");
  endless.cause = new Error("x".repeat(1e6), { cause: endless });
  for (const thrown of [endless, { body: "x".repeat(1e6) }, { rows: new Array(1e6).fill({ a: 1 }) }]) {
    expect((await storedMessage(thrown)).length).toBeLessThan(1100);
  }
});
