import { createInterface } from "node:readline";
import { setImmediate, setTimeout } from "node:timers/promises";
import { invite, note } from "./output.ts";

/** Longer than the gap between the presses of a key that is held or hit again and again. */
const QUIET_MS = 500;
const CTRL_C = 3;

export function atTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/**
 * Shows `lines`, and gives the next line that the person types after that.
 * Nothing for an empty line, the end of input, or an abort.
 */
export async function readReply(lines: string[], invitation: string, signal: AbortSignal): Promise<string | undefined> {
  const { stdin } = process;
  if (stdin.readable && (await dropTypedAhead(signal))) note("", "What you typed before this question was ignored.");
  if (signal.aborted) return undefined;
  note(...lines);
  invite(invitation);
  if (stdin.readable) {
    // The terminal itself edits the line, and so Ctrl-C stays a signal.
    const reader = createInterface({ input: stdin, terminal: false, signal });
    for await (const line of reader) {
      reader.close();
      return line.trim() || undefined;
    }
  }
  note("");
  return undefined;
}

/** Throws input away until the keyboard is quiet, and says whether there was any. */
async function dropTypedAhead(signal: AbortSignal): Promise<boolean> {
  const { stdin } = process;
  let chunks = 0;
  function drop(chunk: Buffer): void {
    if (chunk.includes(CTRL_C)) process.kill(process.pid, "SIGINT");
    else chunks++;
  }
  // Only in raw mode does a terminal give up a line that is half typed. One that has been closed refuses any mode.
  const ignore = (): void => {};
  stdin.on("error", ignore).setRawMode(true).on("data", drop).resume();
  for (let before = -1; before !== chunks && !signal.aborted; ) {
    before = chunks;
    await setTimeout(QUIET_MS);
    // On a busy machine, the timer can fire before waiting input is read.
    await setImmediate();
  }
  stdin.pause().off("data", drop).setRawMode(false).off("error", ignore);
  return chunks > 0;
}
