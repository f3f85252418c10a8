import { execute, graph, listRuns, memoryJournal, node, seal } from "pactgraph";
import { expect, test } from "vitest";

const idle = node({}, { run: (_, { exit }) => exit.done() });
const sealed = seal(graph({}, { name: "idle", nodes: { idle }, start: "idle", edges: { idle: "done" } }));

test.each([
  [{ jornal: memoryJournal() }, 'Did you mean "journal"?'],
  [{ maxStep: 1 }, 'Did you mean "maxSteps"?'],
  [{ maxSteps: 0 }, "maxSteps"],
  [{ runId: 7 }, "runId"],
  [{ signal: new AbortController() }, "AbortSignal"],
  [{ logger: console }, "pino"],
  [{ onQuestion: true }, "onQuestion"],
  [{ labels: { size: 3 } }, "label"],
  [{ limits: { mapItem: 3 } }, 'Did you mean "mapItems"?'],
  [{ answers: new Map() }, "plain object"],
  [{ registry: [] }, "createRegistry"],
])("a mistake in the options is named before a run is stored: %#", async (options, words) => {
  const journal = memoryJournal();
  await expect(execute(sealed, {}, { journal, ...options } as never)).rejects.toMatchObject({
    code: "options_invalid",
    message: expect.stringContaining(words),
  });
  expect((await listRuns(journal)).items).toEqual([]);
});

test("settings of the caller's own may ride along", async () => {
  const settings = { tenant: "north", maxSteps: 5 };
  expect((await execute(sealed, {}, settings)).status).toBe("completed");
});
