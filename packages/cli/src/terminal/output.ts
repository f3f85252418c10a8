// Everything that the command prints passes through here. Results go to stdout, and all else to stderr.
import { stripVTControlCharacters } from "node:util";
import { hidePasswords, passwordAdvice } from "../db-url.ts";
import { toJson } from "./json.ts";
import { explained, linesOf, safe } from "./text.ts";

export const EXIT = { completed: 0, failed: 1, cancelled: 1, refused: 2, suspended: 3 } as const;

/** A command's result in both its forms. Each of `lines` stays one line, whatever it holds. */
export interface Report {
  json: unknown;
  lines: readonly string[];
  exitCode?: number;
}

const stdout = process.stdout.write.bind(process.stdout);
const stderr = process.stderr.write.bind(process.stderr);
let json = false;
let reported = false;
let statusWidth = 0;

/** Keeps stdout for the result. What a module prints goes to stderr, as plain text. */
export function claimOutput(options: { json: boolean }): void {
  json = options.json;
  for (const stream of [process.stdout, process.stderr]) {
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      const text = stripVTControlCharacters(Buffer.from(chunk).toString());
      status("");
      stderr(linesOf(text).map(safe).join("\n"), rest.find((last) => typeof last === "function") as () => void);
      return true;
    };
    // A reader that has left, as `head` does, is no reason to abandon a run.
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "EPIPE" || stream === process.stderr) return;
      note(`The result could not be written: ${error.message}`);
      process.exit(EXIT.failed);
    });
  }
}

function joined(lines: readonly string[]): string {
  return lines.map((line) => `${safe(line)}\n`).join("");
}

export function report({ json: document, lines, exitCode = EXIT.completed }: Report): void {
  status("");
  if (!reported) {
    const output = json ? `${toJson(document)}\n` : joined(lines);
    stdout(output);
    const advice = passwordAdvice(output);
    if (advice) note("", advice);
  }
  reported = true;
  process.exitCode = exitCode;
}

export function reportError(error: { code: string; message: string }, exitCode: number): void {
  error.message = hidePasswords(error.message);
  if (!json) note(...explained({ code: `error ${error.code}`, message: error.message }));
  report({ json: { error }, lines: [], exitCode });
}

/** A worker's result is its log. What `safe` spells out is still valid JSON. */
export function log(line: string): void {
  stdout(joined([hidePasswords(line.trimEnd())]));
}

export function printHelp(text: string): void {
  stdout(joined(linesOf(text.trimEnd())));
}

export function note(...lines: string[]): void {
  status("");
  stderr(joined(lines));
}

/** Leaves the cursor after the text, for a reply. */
export function invite(text: string): void {
  stderr(safe(text));
}

/** At a terminal, one line that the next output replaces. */
export function status(text: string): void {
  if (!process.stderr.isTTY || (text === "" && statusWidth === 0)) return;
  // Half the width, because a character may take two columns and a line that wraps cannot be replaced.
  const line = safe(text).slice(0, ((process.stderr.columns || 80) - 1) >> 1);
  stderr(`\r${" ".repeat(statusWidth)}\r${line}`);
  statusWidth = line.length * 2;
}

/** Ends the process once its output is out, whatever handles a module has left open. */
export async function exit(): Promise<never> {
  await Promise.all([stdout, stderr].map((write) => new Promise((written) => write("", written))));
  await new Promise(setImmediate);
  process.exit();
}
