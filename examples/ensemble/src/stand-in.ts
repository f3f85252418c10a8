import { review } from "@pactgraph/example-critic/stand-ins/review";
import { type Capability, defineModel, type Model } from "pactgraph";

/** What the stand-in can look for. Each is how the reasons of one of its rules begin. */
export const LENSES = ["doubled word", "wrong article", "missing apostrophe"];

/** A rule-based stand-in for the model behind every critic. It reports the slips of the lens it is asked about. */
export const standInCritic: Capability<Model> = defineModel({
  name: "critic",
  description: "A rule-based stand-in that proofreads English for one kind of slip.",
  tags: ["stand-in"],
  // However many lenses and runs share the registry, a third call waits its turn.
  concurrency: 2,
  async *stream({ system, messages }) {
    const lens = LENSES.find((known) => system?.endsWith(known));
    if (!lens) throw new Error(`The stand-in critic knows only these lenses: ${LENSES.join(", ")}.`);
    const findings = review(messages.at(-1)?.content ?? "").findings.filter(({ reason }) => reason.startsWith(lens));
    yield { type: "text", text: JSON.stringify({ verdict: findings.length > 0 ? "issues" : "clean", findings }) };
  },
});
