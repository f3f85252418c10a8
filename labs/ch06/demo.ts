import { parseArgs } from "node:util";
import { execute, type Graph, memoryJournal, type Question, seal } from "pactgraph";
import { fakes } from "./fakes.ts";

/** Runs a pipeline with fake critics that answer at different speeds, and a person who always approves. */
export async function demo(pipeline: Graph<{ task: string }, unknown, "done">, args: string[]): Promise<string> {
  const { values } = parseArgs({ args, options: { fail: { type: "string" } } });
  const { registry, replied } = fakes({ failing: values.fail });
  const lines: string[] = [];
  const noteReplies = () => lines.push(`replied: ${replied.splice(0).join(", ") || "nobody"}`);

  function onQuestion({ prompt }: Question) {
    noteReplies();
    lines.push(`asked: ${prompt.replaceAll("\n", "\n  ")}`);
    return { value: true };
  }

  const options = { registry, onQuestion, journal: memoryJournal() };
  const run = await execute(seal(pipeline), { task: "Explain monads" }, options);
  noteReplies();
  lines.push(`status: ${run.status}`, `verdict: ${run.envelope.get("verdict")?.value ?? "none"}`);
  if (run.status === "failed") lines.push(`${run.error.code}: ${run.error.message}`);
  return lines.join("\n");
}
