import { execute, graph, type Node, type RunOptions, type State, seal } from "pactgraph";
import { unwritten } from "./todo.ts";

/** Runs one named node in a graph of its own, so that a step can be tested before the later ones are written. */
export async function visit(
  state: State,
  nodes: Record<string, Node>,
  input: Record<string, unknown>,
  options: RunOptions,
  outcomes: [string, ...string[]] = ["done"],
) {
  const [name, subject] = Object.entries(nodes)[0] as [string, Node];
  if (unwritten.has(subject)) throw new Error(unwritten.get(subject));

  // The reader's node may have any keys and outcomes, so the checking is left to `seal`.
  const spec = {
    name: "step",
    input: Object.keys(input),
    outcomes,
    nodes,
    start: name,
    edges: { [name]: Object.fromEntries(outcomes.map((outcome) => [outcome, outcome])) },
  };
  const run = await execute(seal(graph(state, spec as never)), input as never, options);
  if (run.status === "failed") throw run.error;
  if (run.status !== "completed") throw new Error(`The run was ${run.status}, and should have completed.`);
  return { outcome: run.outcome as string, envelope: run.envelope, checkpoints: run.checkpoints };
}
