import { fstatSync } from "node:fs";
import { styleText } from "node:util";

// Every control character but tab, line feed, form feed and the CR of a CRLF.
const CONTROL = /(?![\t\n\f]|\r\n)\p{Cc}/gu;
const COLOURS: Readonly<Record<string, "green" | "red" | "cyan">> = { "+": "green", "-": "red", "@": "cyan" };

/** Tells the user something, on standard error: standard output holds only the diff. */
export function say(text: string, end = "\n"): void {
  process.stderr.write(defuse(text) + end);
}

/** Prints a diff. Escape codes pass only into a file, since a pipe may well end at a terminal. */
export function printDiff(diff: string): void {
  const { stdout } = process;
  const shown = fstatSync(stdout.fd).isFile() ? diff : defuse(diff);
  stdout.write(stdout.isTTY && stdout.hasColors() ? shown.replace(/[^\n]+/g, colour) : shown);
  if (shown !== diff) say("Control characters are shown as \\xNN. For a diff that applies, redirect it to a file.");
}

function defuse(text: string): string {
  return text.replace(CONTROL, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

function colour(line: string): string {
  const name = COLOURS[line.charAt(0)];
  return name ? styleText(name, line) : line;
}
