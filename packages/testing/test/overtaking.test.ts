// Random graphs are crashed. While one process recovers the run, another overtakes it before each call of its journal.
import fc from "fast-check";
import { deleteRun, execute, type Journal, memoryJournal, pruneRuns, readRun, resume } from "pactgraph";
import { expect, test } from "vitest";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import type { Loose } from "../../core/test/plain.ts";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { buildGraph, graphInputs, graphShapes } from "../../core/test/random-graphs.ts";
import { interleaved, unlessOvertaken } from "../src/conformance/overtaking.ts";
import { Machine } from "../src/crash/machine.ts";
import { RUN_ID as runId, runTrial } from "../src/crash/trial.ts";
import { differences, repeatedEffects } from "../src/crash/verdict.ts";
import { leafIn } from "./simulation.ts";
import { dice, World } from "./world.ts";

const MOVES = ["delete", "re-create", "complete", "prune", "take over"] as const;
const MOST_RECORDS = 40;

/** Nothing if the seed gives a run that is too long, or a crash that leaves nothing to decide. */
async function crashed(seed: number) {
  const [[shape, ...inputs]] = fc.sample(fc.tuple(graphShapes, graphInputs, graphInputs), {
    seed,
    numRuns: 1,
  }) as Loose;
  const random = dice(seed);
  let world = new World();
  const graph = buildGraph(
    shape,
    leafIn(() => world, random),
  );
  const answer = ({ prompt }: { prompt: string }) => ({ value: prompt });
  const resolve = (doubt: Loose) => world.resolve(doubt, false);
  const unbroken = (input: unknown) =>
    runTrial({ graph, input, answer, resolve, maxSteps: MOST_RECORDS }, new Machine({ crashAt: () => undefined }));
  const twins = [await unbroken(inputs[0]), await unbroken(inputs[1])] as const;
  if (twins.some(({ history }) => history.length > MOST_RECORDS)) return undefined;

  world = new World();
  const last = 1 + random.below(twins[0].history.length);
  const machine = new Machine({ crashAt: ({ number }) => (number === last ? { moment: "after" } : undefined) });
  await execute(graph, inputs[0], { ...(await machine.boot()), runId }).catch(() => {});
  const { records, status } = machine;
  const effects = [...world.effects];

  /** Truthful decisions for all that the stored run waits for. */
  async function decisionsIn(journal: Journal) {
    const { waiting } = await readRun(journal, runId);
    const replies = (kind: string, reply: Loose) =>
      Object.fromEntries(waiting.filter((item) => item.kind === kind).map((item) => [item.id, reply(item)]));
    return { answers: replies("question", answer), resolutions: replies("in-doubt", resolve) };
  }
  async function complete(journal: Journal) {
    for (;;) {
      const run = await resume(graph, { journal, runId, ...(await decisionsIn(journal)) });
      if (run.status !== "suspended") return run;
    }
  }
  async function restart() {
    world = new World();
    for (const [key, effect] of effects) world.effects.set(key, effect);
    const journal = memoryJournal();
    const lease = await journal.create({ runId, graph: "random", labels: {} }, records);
    await lease.append([], { sync: false, status: status ?? "running" });
    await lease.release();
    return { journal, world };
  }
  const isOpen = status !== "failed" && (await readRun((await restart()).journal, runId)).waiting.length > 0;
  return isOpen ? { graph, namesake: inputs[1], twins, restart, decisionsIn, complete } : undefined;
}

test("an overtaken recovery repeats no effect, and decides nothing for another run", async () => {
  const tally = { tried: 0, refused: 0, replaced: 0 };
  for (let seed = 0; tally.tried < 1000; seed++) {
    const subject = await crashed(seed);
    if (subject === undefined) continue;
    const { graph, namesake, twins, restart, decisionsIn, complete } = subject;
    for (const move of MOVES) {
      for (let gap = 0, reached = true; reached; gap++, tally.tried++) {
        const { journal, world } = await restart();
        let [calls, replaced] = [0, false];
        const moves = {
          delete: () => deleteRun(journal, runId),
          async "re-create"() {
            await deleteRun(journal, runId);
            await execute(graph, namesake, { journal, runId });
            replaced = true;
          },
          complete: () => complete(journal),
          prune: () => pruneRuns(journal, { before: new Date(8e15), status: ["interrupted", "suspended"] }),
          "take over": () => resume(graph, { journal, runId, takeOver: true }),
        };
        reached = false;
        const slow = interleaved(journal, async () => {
          if (calls++ !== gap) return;
          reached = true;
          await unlessOvertaken<unknown>(moves[move]());
        });
        const options = {
          ...(await decisionsIn(journal)),
          takeOver: seed % 2 === 0,
          onEvent: () => (calls = Infinity),
        };
        if (!(await unlessOvertaken(resume(graph, { journal: slow, runId, ...options })))) tally.refused++;

        const stored = await unlessOvertaken(readRun(journal, runId));
        const twin = twins[replaced ? 1 : 0];
        const problems = [...world.problems];
        // To resume a failed run would be to try it again.
        if (stored?.status === "failed") expect(twin.run.status).toBe("failed");
        else if (stored) problems.push(...differences(twin, await complete(journal)), ...world.problems);
        if (stored) problems.push(...repeatedEffects(await journal.read(runId)));
        expect(problems, `seed ${seed}, "${move}" before call ${gap + 1}`).toEqual([]);
        if (replaced) tally.replaced++;
      }
    }
  }
  expect(Math.min(tally.refused, tally.replaced)).toBeGreaterThan(50);
});
