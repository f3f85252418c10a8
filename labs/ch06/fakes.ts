import { setImmediate as nextTurn } from "node:timers/promises";
import { createRegistry, defineModel } from "pactgraph";
import { fakeModel } from "pactgraph/testing";

const FIRST_DRAFT = "Monads are burritos.";

// Delays are counted in turns of the event loop, so the order of the replies is the same on any machine.
const LENSES = [
  { lens: "accuracy", turns: 60, findings: ["A monad is not food.", "Define the term."] },
  { lens: "clarity", turns: 30, findings: ["Define the term.", "Give an example."] },
  { lens: "brevity", turns: 1, findings: [] },
];

/** Fake models whose critic objects to the first draft only. `replied` lists the lenses as their replies end. */
export function fakes({ failing }: { failing?: string | undefined } = {}) {
  const replied: string[] = [];
  const critic = defineModel({
    name: "critic",
    async *stream(request) {
      const prompt = JSON.stringify(request.messages);
      const asked = LENSES.find(({ lens }) => prompt.includes(lens));
      if (!asked) throw new Error("The prompt names none of the lenses: accuracy, clarity, brevity.");

      for (let turn = 0; turn < asked.turns; turn++) await nextTurn();
      if (asked.lens === failing) throw new Error("The fake critic is out of order.");
      replied.push(asked.lens);
      const findings = prompt.includes(FIRST_DRAFT) ? asked.findings : [];
      yield { type: "text", text: JSON.stringify({ verdict: findings.length > 0 ? "issues" : "clean", findings }) };
    },
  });
  const writers = [fakeModel("drafter", [FIRST_DRAFT]), fakeModel("reviser", () => "Monads chain computations.")];
  return { registry: createRegistry([critic, ...writers]), replied };
}
