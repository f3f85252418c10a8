// A fake model: a few rules for English answers. It reads the request that a language model would get.
import type { Proposal } from "pactgraph/proposals";
import { fakeModel } from "pactgraph/testing";
import { openTopics, type Topic, unknown } from "./plan.ts";
import type { Turn } from "./prompt.ts";

const UNSURE = /^(?:skip|no idea|not sure|(?:i )?(?:don['’]?t|do not) know)\W*(?:yet\W*)?$/i;
const OUTDOORS = /\b(?:outdoors?|outside|garden|park|beach|roof|terrace)\b/i;
const LARGE_GROUP = 30;

export function fakePlanner() {
  return fakeModel("planner", ({ messages }) => JSON.stringify(propose(JSON.parse(messages[0]?.content ?? ""))));
}

function propose({ graph, askedAbout: id, answer }: Turn): Proposal {
  const said = answer.trim();
  const answerMeaning = { userSupportedMeaning: said };
  const unsure = UNSURE.test(said);
  const value = unsure ? null : valueIn(said, id);
  if (value === undefined) return { structuralActionRequired: false, answerMeaning, selectedQuestion: id };

  const addedNodes = followUps(id, value);
  const [next] = [...addedNodes, ...openTopics(graph).filter((topic) => topic.id !== id)];
  return {
    structuralActionRequired: true,
    answerMeaning,
    updatedNodes: [
      { nodeId: id, previousStatus: "open", newStatus: unsure ? "deferred" : "resolved", newValue: value },
    ],
    resolvedUnknownNodeIds: unsure ? [] : [id],
    addedNodes,
    addedEdges: addedNodes.map(({ id: to }) => ({ id: `${id}-${to}`, from: id, to })),
    selectedQuestion: next?.id ?? null,
  };
}

/** Nothing, if the answer does not settle the question. A head count is exactly one whole number, in digits. */
function valueIn(said: string, id: string): string | number | undefined {
  if (id !== "guests") return said || undefined;
  const digits = /^[^\d-]*(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})\D*$/.exec(said)?.[1];
  return digits && Number(digits.replaceAll(",", ""));
}

function followUps(id: string, value: string | number | null): Topic[] {
  if (id === "guests" && Number(value) > LARGE_GROUP)
    return [unknown("sound", `How will ${value} people hear the speaker?`)];
  if (id === "venue" && OUTDOORS.test(String(value))) return [unknown("rain", "Where will you go if it rains?")];
  return [];
}
