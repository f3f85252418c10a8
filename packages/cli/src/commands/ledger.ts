import type { Command } from "commander";
import { PactError } from "pactgraph";
import type { LedgerCheck } from "pactgraph/ledger";
import { readTextFile, unreadable } from "../files.ts";
import { readLocated } from "../located.ts";
import { EXIT, note, type Report, report } from "../terminal/output.ts";
import { count, linesOf } from "../terminal/text.ts";

const MARKDOWN = /\.(?:md|markdown|mdx)$/i;

export function addLedger(program: Command): void {
  const ledger = program.command("ledger").description("check or normalize a commitment ledger");
  ledger
    .command("check")
    .description("check ledgers, calibration files and Markdown prompts")
    .argument("<files...>", "YAML, JSON or Markdown files; - is standard input")
    .action(check);
  ledger
    .command("normalize")
    .description("print a ledger with its retired lists moved onto the commitments")
    .argument("<file>", "a YAML or JSON file; - is standard input")
    .action(normalize);
}

async function check(files: string[]): Promise<void> {
  if (files.length === 1) return report(await checkFile(files[0] as string));
  const reports: Required<Report>[] = [];
  for (const file of files) {
    // One unreadable file hides nothing about the others.
    const { json, ...rest } = await checkFile(file).catch((error: unknown) => {
      if (!(error instanceof PactError)) throw error;
      note(`error ${error.code}: ${error.message}`);
      return { json: { error }, lines: [], exitCode: EXIT.refused };
    });
    reports.push({ json: { file, ...json }, ...rest });
  }
  report({
    json: reports.map(({ json }) => json),
    lines: reports.flatMap(({ lines }) => lines),
    exitCode: Math.max(...reports.map(({ exitCode }) => exitCode)),
  });
}

async function checkFile(file: string): Promise<Required<Report> & { json: LedgerCheck }> {
  const { checkIndexNotation, checkLedger } = await import("pactgraph/ledger");
  const located = MARKDOWN.test(file) ? undefined : await readLocated(file);
  const result = located ? checkLedger(located.data) : checkIndexNotation(await readTextFile(file));
  const { errors, advisories } = result;
  const findings = [...errors, ...advisories].map(({ code, path, message }, index) => ({
    line: located ? located.lineOf(path) : Number(path.replace("line ", "")),
    text: `${index < errors.length ? "error" : "advisory"} ${code}: ${message}`,
  }));
  const advised = advisories.length === 1 ? "1 advisory" : `${advisories.length} advisories`;
  return {
    json: result,
    lines: [
      ...findings.sort((one, other) => one.line - other.line).map(({ line, text }) => `${file}:${line}: ${text}`),
      `${file}: ${count(errors.length, "error")}, ${advised}.`,
    ],
    exitCode: errors.length > 0 ? EXIT.failed : EXIT.completed,
  };
}

async function normalize(file: string, { json }: { json?: boolean }): Promise<void> {
  const [{ normalizeLedger }, { rewriteLedger }] = await Promise.all([
    import("pactgraph/ledger"),
    import("../ledger-text.ts"),
  ]);
  const located = await readLocated(file);
  const result = normalizeLedger(located.data);
  const text = json ? "" : rewriteLedger(located, result.ledger);
  const problem = "is too long, or uses YAML that cannot be rewritten without changing its data. Use --json";
  if (text === undefined) throw unreadable(file, problem);
  report({
    json: result,
    lines: text === "" ? [] : linesOf(text.replace(/\n$/, "")),
    exitCode: result.unresolved.length > 0 ? EXIT.failed : EXIT.completed,
  });
  for (const { path, message } of result.unresolved) note(`${file}:${located.lineOf(path)}: unresolved: ${message}`);
}
