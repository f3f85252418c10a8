import type { ModelChunk } from "pactgraph";
import { fakeModel } from "pactgraph/testing";

/** A reply that arrives a word at a time, after some reasoning. Its token counts are made up. */
export function inWords(reply: string): ModelChunk[] {
  const words = reply.split(/(?<= )/);
  return [
    { type: "reasoning", text: "Keep it short." },
    ...words.map((text) => ({ type: "text" as const, text })),
    { type: "usage", inputTokens: 10, outputTokens: words.length },
  ];
}

/** Fake models for one run, in which the critic objects once. They ignore their prompts. */
export const fakes = () => [
  fakeModel("drafter", [inWords("Monads are burritos.")]),
  fakeModel("critic", ['{"findings":["Too vague."]}', '{"findings":[]}']),
  fakeModel("reviser", [inWords("Monads chain computations.")]),
];
