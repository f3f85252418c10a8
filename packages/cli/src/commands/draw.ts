import type { Command } from "commander";
import { toMermaid } from "pactgraph";
import { loadModule } from "../module.ts";
import { report } from "../terminal/output.ts";

export function addDraw(program: Command): void {
  program
    .command("draw")
    .description("print a graph as a Mermaid flowchart")
    .argument("<module>", "a .ts or .js graph module")
    .action(async (path: string) => {
      const mermaid = toMermaid((await loadModule(path)).graph);
      report({ json: { mermaid }, lines: mermaid.trimEnd().split("\n") });
    });
}
