import { execute, type Graph, seal } from "pactgraph";

/** Runs a pipeline, and lists each edge that it takes. */
export async function demo(pipeline: Graph<{ task: string }, unknown, "done">, task: string): Promise<string> {
  const lines: string[] = [];
  const run = await execute(
    seal(pipeline),
    { task },
    {
      onEvent: (event) => {
        if (event.type === "route") lines.push(`${event.node} --${event.outcome}--> ${event.to}`);
      },
    },
  );
  return [...lines, `status: ${run.status}`].join("\n");
}
