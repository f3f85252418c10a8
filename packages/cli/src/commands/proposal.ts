import type { Command } from "commander";
import { readLocated } from "../located.ts";
import { EXIT, report } from "../terminal/output.ts";

export function addProposal(program: Command): void {
  program
    .command("proposal")
    .description("check a model's proposed update to a reasoning graph")
    .command("check")
    .description("check that a proposal does what it declares; exit 1 if it is rejected")
    .argument("<file>", "a YAML or JSON file, or - for standard input")
    .action(check);
}

async function check(file: string): Promise<void> {
  const { data, lineOf } = await readLocated(file);
  // It loads zod, which the other commands can start without.
  const { checkProposal } = await import("pactgraph/proposals");
  const result = checkProposal(data);
  const severity = result.accepted ? "warning" : "error";
  const findings = result.diagnostics
    .map((diagnostic) => ({ ...diagnostic, line: lineOf(diagnostic.path) }))
    .sort((a, b) => a.line - b.line);
  report({
    json: result,
    lines: [
      ...findings.flatMap(({ line, code, message, remedy }) => [
        `${file}:${line}: ${severity} ${code}: ${message}`,
        `  ${remedy}`,
      ]),
      result.accepted ? "Accepted." : `Rejected: ${result.code}.`,
    ],
    exitCode: result.accepted ? EXIT.completed : EXIT.failed,
  });
}
