import { graph, seal } from "pactgraph";
import { human } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
import { firstId, historiesOf, serve } from "./harness.ts";

const ask = human({}, { ask: () => "Go on?", answer: z.boolean(), apply: (_, { exit }) => exit.done() });
const sealed = seal(graph({}, { name: "ids", nodes: { ask }, start: "ask", edges: { ask: "done" } }));

test("the longest id and `by` work, and longer ones never reach the server", async () => {
  const { runs } = await serve([sealed]);
  const runId = crypto.randomUUID().padEnd(256, "語");
  const id = firstId(await runs.execute(sealed, {}, { runId }));
  const answering = (length: number) => ({ runId, answers: { [id]: { value: true, by: "x".repeat(length) } } });

  const invalid = { code: "options_invalid" };
  await expect(runs.start(sealed, {}, { runId: `${runId}x` })).rejects.toMatchObject(invalid);
  await expect(runs.answer(sealed, answering(1025))).rejects.toMatchObject(invalid);
  await expect(runs.cancel(runId, { by: "x".repeat(1025) })).rejects.toMatchObject(invalid);
  expect(JSON.stringify(await historiesOf(runId))).not.toMatch(/UpdateAccepted|Signaled/);

  expect((await runs.resume(sealed, answering(1024))).status).toBe("completed");
});
