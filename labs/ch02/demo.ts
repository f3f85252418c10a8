import { type Envelope, execute, type Graph, seal } from "pactgraph";

/** Runs a pipeline, and describes the envelope that it leaves. */
export async function demo(
  pipeline: Graph<{ task: string }, unknown, "done">,
  source: (envelope: Envelope, name: string) => string,
): Promise<string> {
  const run = await execute(seal(pipeline), { task: "  Explain monads " });
  if (run.status === "failed") throw run.error;

  const { envelope } = run;
  const describe = (name: string) =>
    `${name} (${source(envelope, name)}): ${JSON.stringify(envelope.get(name)?.value, null, 2)}`;
  return envelope.keys().toSorted().map(describe).join("\n");
}
