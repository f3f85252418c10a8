import { type Capability, defineModel, type Model } from "pactgraph";
import { parseRevision, REPORTS } from "../prompts.ts";
import { review } from "./review.ts";
import { revise } from "./revise.ts";

/** Rule-based stand-ins for the three models. They get the requests that a language model would get. */
export const standIns: Readonly<Record<"drafter" | "critic" | "reviser", Capability<Model>>> = {
  drafter: standIn("drafter", "repeats the text it is given", (text) => text),
  critic: standIn("critic", "proofreads English with retext", (draft) => JSON.stringify(review(draft))),
  reviser: standIn("reviser", "makes the replacements that the critic lists", (message) => {
    const { draft, assignments } = parseRevision(message);
    const { revised, skipped } = revise(
      draft,
      assignments.map(({ finding }) => finding),
    );
    const reports = assignments.map(({ id, finding }) => {
      const rationale = skipped.get(finding);
      return { id, status: rationale ? "not-fulfilled" : "fulfilled", rationale };
    });
    return `${revised}\n${REPORTS} ${JSON.stringify(reports)}`;
  }),
};

function standIn(name: string, job: string, reply: (message: string) => string): Capability<Model> {
  return defineModel({
    name,
    description: `A rule-based stand-in that ${job}.`,
    tags: ["stand-in"],
    async *stream({ messages }) {
      yield { type: "text", text: reply(messages.at(-1)?.content ?? "") };
    },
  });
}
