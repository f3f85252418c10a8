import fc from "fast-check";
import { createRegistry, execute } from "pactgraph";
import { expect, onTestFinished, test } from "vitest";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { buildGraph, graphInputs, graphShapes } from "../../../packages/core/test/random-graphs.ts";
import { resultOf } from "./scenario.ts";
import { onTemporal } from "./servers.ts";

const MOST_VISITS = 60;

/** Which branch of a fork fails first, and how far its siblings got, depend on timing. */
function settled({ status, outcome, output, entries, error, visits }: ReturnType<typeof resultOf>, failures: boolean) {
  return { status, outcome, output, entries, code: error?.code, visits: failures ? undefined : visits };
}

test("random nested graphs end on Temporal as they do in process", { timeout: 600_000 }, async () => {
  const drawn = fc.sample(fc.tuple(graphShapes, graphInputs), { seed: 8, numRuns: 60 });
  const all = await Promise.all(
    drawn.map(async ([shape, input], place) => {
      const graph = buildGraph(shape);
      let failures = false;
      const run = await execute(graph, input, {
        onEvent(event) {
          failures ||= event.type === "node-end" && event.status === "failed";
        },
      });
      return { place, graph, input, failures, expected: resultOf(run) };
    }),
  );
  const cases = all.filter(({ expected }) => Object.values(expected.visits).reduce((a, b) => a + b) <= MOST_VISITS);
  // Graphs that differ only in their functions share a fingerprint, and a worker holds only one of them.
  const distinct = [...new Map(cases.map((each) => [each.graph.fingerprint, each])).values()];
  expect(distinct.length).toBeGreaterThanOrEqual(30);
  expect(new Set(distinct.map(({ expected }) => expected.status))).toEqual(new Set(["completed", "failed"]));

  const runs = await onTemporal(
    distinct.map(({ graph }) => graph),
    createRegistry([]),
  );
  onTestFinished(() => runs.close?.());
  await Promise.all(
    distinct.map(async ({ place, graph, input, failures, expected }) => {
      const found = resultOf(await runs.execute(graph, input, { runId: crypto.randomUUID() }));
      expect.soft(settled(found, failures), `graph ${place}`).toEqual(settled(expected, failures));
    }),
  );
});
