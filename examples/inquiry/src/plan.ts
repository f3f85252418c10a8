// The subject of the inquiry: a workshop that has yet to be planned.
import type { ReasoningGraph } from "pactgraph/proposals";

export type Topic = ReasoningGraph["nodes"][number];

export function unknown(id: string, question: string): Topic {
  return { id, status: "open", value: null, question };
}

/** A language model may add a node without a question. */
export function questionOf({ id, question }: Topic): string {
  return typeof question === "string" ? question : `What about ${id}?`;
}

export function openTopics({ nodes }: ReasoningGraph): Topic[] {
  return nodes.filter(({ status }) => status === "open");
}

export const WORKSHOP: ReasoningGraph = {
  nodes: [
    { id: "event", status: "resolved", value: "a one-day workshop" },
    unknown("guests", "How many people will come?"),
    unknown("venue", "Where will it be held?"),
    unknown("catering", "What will there be to eat?"),
  ],
  edges: ["guests", "venue", "catering"].map((to) => ({ id: `event-${to}`, from: "event", to })),
};
