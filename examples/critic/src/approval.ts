import { createInterface, type Interface } from "node:readline";
import type { Answer, Question } from "pactgraph";
import type { Options } from "./options.ts";
import { say } from "./terminal.ts";

/** Answers the pipeline's questions. */
export interface Approver {
  answer: (question: Question) => Answer | Promise<Answer>;
  close?: () => void;
}

/** A flag if there is one, else the person at the terminal, else approval: a script must never hang here. */
export function approverFor({ yes, no }: Options): Approver {
  if (yes) return always(true, "--yes", "Approved by --yes.");
  if (no) return always(false, "--no", "Denied by --no.");
  if (process.stdin.isTTY && process.stderr.isTTY) return atTerminal();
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

function atTerminal(): Approver {
  let input: Interface | undefined;
  let lines: AsyncIterator<string> | undefined;
  return {
    async answer({ prompt }) {
      // The terminal stays in its own line mode, where Ctrl-C is a signal like at any other moment of the run.
      input ??= createInterface({ input: process.stdin, terminal: false });
      lines ??= input[Symbol.asyncIterator]();
      say(`\n${prompt} [y/N] `, "");
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const reply = line.value.trim();
        if (/^(?:y|yes|n|no|)$/i.test(reply)) {
          say("");
          return { value: /^y/i.test(reply), by: "terminal" };
        }
        say("Please answer y or n: ", "");
      }
      say("\nThe input ended, so this is denied.\n");
      return { value: false, by: "end of input" };
    },
    // Pausing lets the process exit, and leaves an open question unanswered, where closing would deny it.
    close: () => void input?.pause(),
  };
}
