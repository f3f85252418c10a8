import { graph, key, model, node, seal } from "pactgraph";
import { conditional, human, stream } from "pactgraph/nodes";
import { ProposalReport, proposalNode, ReasoningGraph } from "pactgraph/proposals";
import { z } from "zod";
import { openTopics, questionOf } from "./plan.ts";
import { proposalRequest } from "./prompt.ts";

const TRIES_PER_ANSWER = 2;

const state = {
  plan: key(ReasoningGraph),
  topic: key(z.object({ id: z.string(), question: z.string() })),
  asked: key(z.number(), { default: 0 }),
  answer: key(z.string(), { origins: ["user"] }),
  // Whatever the model sends is for the checker to judge, so this key takes anything.
  proposal: key(z.unknown()),
  tries: key(z.number()),
  report: key(ProposalReport),
};

const ask = human(state, {
  reads: ["topic"],
  writes: ["answer?"],
  outcomes: ["answered", "left"],
  ask: ({ topic }) => topic.question,
  answer: z.string().nullable(),
  apply: (answer, { exit }) => (answer === null ? exit.left() : exit.answered({ answer })),
});

const propose = stream(state, {
  reads: ["plan", "topic", "answer?", "tries", "report?"],
  writes: ["proposal", "tries"],
  model: model("planner"),
  prompt: ({ plan, topic, answer = "", tries, report }) =>
    proposalRequest({
      graph: plan,
      askedAbout: topic.id,
      answer,
      ...(tries > 0 && report && { rejection: report.diagnostics }),
    }),
  output: z.unknown(),
  apply: (proposal, { state: { tries }, exit }) => exit.done({ proposal, tries: tries + 1 }),
});

const update = proposalNode(state, { graph: "plan", proposal: "proposal", report: "report" });

// The checker never retries. That a model gets a second try is this graph's choice.
const reconsider = conditional(state, {
  reads: ["tries"],
  outcomes: ["again", "giveUp"],
  decide: ({ tries }) => (tries < TRIES_PER_ANSWER ? "again" : "giveUp"),
});

/** Asks until no unknown is open, the person leaves, or `maxQuestions` are spent. */
export function inquiry(maxQuestions: number) {
  const choose = node(state, {
    reads: ["plan", "asked", "report?"],
    writes: ["topic", "asked", "tries"],
    run({ plan, asked, report }, { exit }) {
      const open = openTopics(plan);
      const topic = open.find(({ id }) => id === report?.selectedQuestion) ?? open[0];
      if (!topic) throw new Error("no unknown is open");
      return exit.done({ topic: { id: topic.id, question: questionOf(topic) }, asked: asked + 1, tries: 0 });
    },
  });

  const gate = conditional(state, {
    reads: ["plan", "asked"],
    outcomes: ["more", "settled", "capped"],
    decide: ({ plan, asked }) => (openTopics(plan).length === 0 ? "settled" : asked < maxQuestions ? "more" : "capped"),
  });

  return seal(
    graph(state, {
      name: "inquiry",
      input: ["plan"],
      output: ["plan"],
      outcomes: ["settled", "capped", "left"],
      nodes: { gate, choose, ask, propose, update, reconsider },
      start: "gate",
      edges: {
        gate: { more: "choose", settled: "settled", capped: "capped" },
        choose: "ask",
        ask: { answered: "propose", left: "left" },
        propose: "update",
        update: { applied: "gate", unchanged: "gate", rejected: "reconsider" },
        reconsider: { again: "propose", giveUp: "gate" },
      },
      // The backstops: they stop either loop even when its own bound is wrong.
      maxVisits: maxQuestions * TRIES_PER_ANSWER,
      visitCaps: { ask: maxQuestions },
    }),
  );
}
