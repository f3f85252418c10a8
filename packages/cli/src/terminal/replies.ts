import { createInterface } from "node:readline";
import { invite, note } from "./output.ts";

let lines: AsyncIterator<string> | undefined;

export function atTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** The next line that the person types. Nothing for an empty line, the end of input, or an abort. */
export async function readReply(invitation: string, signal: AbortSignal): Promise<string | undefined> {
  // The terminal itself edits the line, and so Ctrl-C stays a signal.
  lines ??= createInterface({ input: process.stdin, terminal: false, signal })[Symbol.asyncIterator]();
  invite(invitation);
  const { done, value } = await lines.next();
  if (done) note("");
  return (!done && value.trim()) || undefined;
}
