import { parseArgs } from "node:util";
import { createRegistry, execute, type Graph, memoryJournal, preflight, seal } from "pactgraph";
import { fakeModel } from "pactgraph/testing";

/** Runs a pipeline with fake models: a critic that is never satisfied, and a person who always approves. */
export async function demo(pipeline: Graph<{ task: string }, unknown, "done">, args: string[]): Promise<string> {
  const { values } = parseArgs({ args, options: { "empty-registry": { type: "boolean" } } });
  const models = [
    fakeModel("drafter", ["Monads are burritos."]),
    fakeModel("critic", () => JSON.stringify({ verdict: "issues", findings: ["Too vague."] })),
    fakeModel("reviser", () => "Monads chain computations."),
  ];
  const options = {
    registry: createRegistry(values["empty-registry"] ? [] : models),
    journal: memoryJournal(),
    onQuestion: () => ({ value: true }),
  };

  const sealed = seal(pipeline);
  const blocking = preflight(sealed, options).issues.filter((issue) => issue.blocking);
  if (blocking.length > 0) return blocking.map(({ code, message }) => `${code}: ${message}`).join("\n");

  const run = await execute(sealed, { task: "Explain monads" }, options);
  const visits = Object.entries(run.visits).map(([node, count]) => `${node} ${count}`);
  const lines = [`status: ${run.status}`, `visits: ${visits.join(", ")}`];
  if (run.status === "failed") lines.push(`${run.error.code}: ${run.error.message}`);
  return lines.join("\n");
}
