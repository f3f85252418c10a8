import { createRegistry, memoryJournal } from "pactgraph";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { onJournal, Player, type Scenario, type SetUp } from "./scenario.ts";
import { agentCapabilities, agents } from "./scenarios/agents.ts";
import { defaultTrust, defaultTrustCapabilities } from "./scenarios/default-trust.ts";
import { failures } from "./scenarios/failures.ts";
import { pipelineModels, pipelines } from "./scenarios/pipelines.ts";
import { questions } from "./scenarios/questions.ts";
import { repeats } from "./scenarios/repeats.ts";
import { resumes } from "./scenarios/resumes.ts";
import { support, supportCapabilities } from "./scenarios/support.ts";
import { undos } from "./scenarios/undos.ts";
import { untrusted, untrustedTools } from "./scenarios/untrusted.ts";
import { quietModel, values } from "./scenarios/values.ts";
import { waits } from "./scenarios/waits.ts";

const ALL = {
  ...pipelines,
  ...questions,
  ...failures,
  ...resumes,
  ...agents,
  ...support,
  ...values,
  ...waits,
  ...undos,
  ...repeats,
  ...untrusted,
  ...defaultTrust,
};
const registry = createRegistry([
  ...pipelineModels,
  ...agentCapabilities,
  ...supportCapabilities,
  ...untrustedTools,
  ...defaultTrustCapabilities,
  quietModel,
]);

/** Each scenario must meet its own expectations, and give at every call what it gives with the memory journal. */
export function scenarioSuite(where: string, setUp: SetUp, scenarios: Record<string, Scenario> = ALL): void {
  describe(where, () => {
    const cases = Object.entries(scenarios).map(([name, make]) => ({ name, subject: make(), reference: make() }));
    let runs: Awaited<ReturnType<SetUp>>;
    beforeAll(async () => {
      runs = await setUp([...new Set(cases.map(({ subject }) => subject.graph))], registry);
    });
    afterAll(() => runs?.close?.());

    for (const { name, subject, reference } of cases) {
      test(name, async () => {
        const expected = new Player(await onJournal(memoryJournal())([], registry), reference.graph);
        await reference.play(expected);
        const found = new Player(runs, subject.graph);
        await subject.play(found);
        expect(found.transcript).toEqual(expected.transcript);
      });
    }
  });
}
