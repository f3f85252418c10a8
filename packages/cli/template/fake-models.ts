// Fakes: they follow fixed rules and call no service. For a real model, see `defineModel` in pactgraph.
import type { ModelRequest } from "pactgraph";
import { fakeModel } from "pactgraph/testing";

const FILLER = /\b(very|really|basically) /g;

/** Each prompt is a line of instructions, and then the text to work on. */
function subject({ messages }: ModelRequest): string {
  return String(messages.at(-1)?.content).replace(/^.*\n/, "");
}

export const fakeModels = [
  fakeModel("fake-writer", (request) => `There is basically a very long story behind ${subject(request)}.`),
  fakeModel("fake-critic", (request) => {
    const findings = [...subject(request).matchAll(FILLER)].map(([, word]) => `"${word}" adds nothing.`);
    return JSON.stringify({ findings });
  }),
  fakeModel("fake-reviser", (request) => subject(request).replace(FILLER, "")),
];
