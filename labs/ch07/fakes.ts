import { createRegistry } from "pactgraph";
import { fakeModel } from "pactgraph/testing";

/** The critic is never satisfied, so the gate allows two revisions. Replies are functions: a call may be repeated. */
export const registry = createRegistry([
  fakeModel("drafter", () => "Monads are burritos."),
  fakeModel("critic", () => JSON.stringify({ verdict: "issues", findings: ["Too vague."] })),
  fakeModel("reviser", () => "Monads chain computations."),
]);
