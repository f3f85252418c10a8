import { createInterface, type Interface } from "node:readline";
import type { Answer, Question } from "pactgraph";
import type { Options } from "./options.ts";
import { say } from "./terminal.ts";

/** Answers the pipeline's questions. No answer leaves the run waiting. */
export interface Approver {
  answer: (question: Question) => Answer | undefined | Promise<Answer | undefined>;
  close?: () => void;
}

/** A flag if there is one, else the person at the terminal, else approval: a script must never hang here. */
export function approverFor({ yes, no, later }: Options & { later?: boolean }, { canWait = false } = {}): Approver {
  if (later) return { answer: ({ prompt }) => void say(`\n${prompt} Left open by --later.`) };
  if (yes) return always(true, "--yes", "Approved by --yes.");
  if (no) return always(false, "--no", "Denied by --no.");
  if (process.stdin.isTTY && process.stderr.isTTY) return atTerminal(canWait);
  return always(true, "default", "There is no terminal to ask at, so this is approved. Pass --no to deny.");
}

function always(value: boolean, by: string, notice: string): Approver {
  return {
    answer({ prompt }) {
      say(`\n${prompt} ${notice}\n`);
      return { value, by };
    },
  };
}

function atTerminal(canWait: boolean): Approver {
  let input: Interface | undefined;
  let lines: AsyncIterator<string> | undefined;
  return {
    async answer({ prompt }) {
      // The terminal stays in its own line mode, where Ctrl-C is a signal like at any other moment of the run.
      input ??= createInterface({ input: process.stdin, terminal: false });
      lines ??= input[Symbol.asyncIterator]();
      say(`\n${prompt} [${canWait ? "y/N/later" : "y/N"}] `, "");
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const reply = line.value.trim();
        if (canWait && /^(?:l|later)$/i.test(reply)) return undefined;
        if (/^(?:y|yes|n|no|)$/i.test(reply)) {
          say("");
          return { value: /^y/i.test(reply), by: "terminal" };
        }
        say(`Please answer ${canWait ? "y, n or later" : "y or n"}: `, "");
      }
      if (canWait) return void say("");
      say("\nThe input ended, so this is denied.\n");
      return { value: false, by: "end of input" };
    },
    // Pausing lets the process exit, and leaves an open question unanswered, where closing would deny it.
    close: () => void input?.pause(),
  };
}
