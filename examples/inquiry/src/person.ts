import { createInterface } from "node:readline";
import { say } from "@pactgraph/example-critic/terminal";
import type { Answer, Question } from "pactgraph";

/** Answers the inquiry's questions. The value null ends it. */
export interface Person {
  answer: (question: Question) => Answer | Promise<Answer>;
  close?: () => void;
}

/** Each is used once, for the first question that it suits. */
const SAMPLES: readonly (readonly [RegExp, string])[] = [
  [/how many people/i, "Quite a few"],
  [/how many people/i, "About 40"],
  [/hear the speaker/i, "A rented microphone"],
  [/be held/i, "In the garden"],
  [/rains/i, "The library's reading room"],
];

export function sampleAnswers(): Person {
  const left = new Set(SAMPLES);
  return {
    answer({ prompt }) {
      const sample = [...left].find(([question]) => question.test(prompt));
      if (sample) left.delete(sample);
      const value = sample?.[1] ?? "I don't know";
      say(`\n${prompt}\n> ${value}`);
      return { value, by: "sample" };
    },
  };
}

export function personAtTerminal(): Person {
  // The terminal stays in its own line mode, so Ctrl-C is a signal at every moment.
  const input = createInterface({ input: process.stdin, terminal: false });
  const lines = input[Symbol.asyncIterator]();
  return {
    async answer({ prompt }) {
      say(`\n${prompt}\n> `, "");
      const { done, value } = await lines.next();
      return { value: done ? null : value, by: "terminal" };
    },
    close: () => input.close(),
  };
}
