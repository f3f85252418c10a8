// The nodes in which a person approves, edits or denies a call.
import { type Node, node } from "pactgraph";
import { vouch } from "pactgraph/authoring";
import { human } from "../waits.ts";
import { answerSchemaFor } from "./answer.ts";
import { current, dataFor, questionFor, TOOL_GONE } from "./approval.ts";
import { changesTo } from "./edits.ts";
import { type Loop, when } from "./loop.ts";
import { errorTo } from "./messages.ts";
import { boundReads, mayNeedApproval, type Slot } from "./slots.ts";
import { toNamesakes, type WiredNode } from "./wiring.ts";

interface Question {
  readonly name: string;
  readonly slots: Slot[];
  readonly isAdded: boolean;
}

/** The questions of an agent, by the node that asks each. */
export function questionsOf({ slots, approveAbove, afterUntrusted, handoffs }: Loop): Map<string, Question> {
  const isStated = (slot: Slot): boolean =>
    mayNeedApproval(slot, approveAbove) || (afterUntrusted === "ask" && !slot.acceptsUntrusted);
  const stated = slots.filter(isStated);
  // Any other tool that may have effects needs one too: after untrusted content, or before it is called again.
  const added = slots.filter((slot) => !isStated(slot) && slot.contract.maxRiskClass !== "read-only");
  const taken = new Set([...stated.map(({ askedAt }) => askedAt), ...handoffs.map(({ name }) => name)]);
  const questions = new Map<string, Question>();
  for (const slot of [...stated, ...added]) {
    const isAdded = added.includes(slot);
    const name = isAdded && taken.has(slot.askedAt) ? `${slot.askedAt}.more` : slot.askedAt;
    if (!questions.get(name)?.slots.push(slot)) questions.set(name, { name, slots: [slot], isAdded });
  }
  return questions;
}

/** `questions` names those of the steps that ask. A call that is not approved goes on to `next`. */
export function approvals(loop: Loop, next: string): { steps: WiredNode[]; questions: string[] } {
  const questions = [...questionsOf(loop).values()];
  const expires = ({ slots }: Question): boolean => slots[0]?.within !== undefined;
  const steps = questions.map((question): WiredNode => {
    const onward = toNamesakes(question.slots.map(({ node }) => node));
    const edges = { denied: next, ...onward, ...(expires(question) && { expired: "expire" }) };
    return { name: question.name, node: approve(loop, question), edges };
  });
  const expiring = questions.filter(expires);
  const isAdded = expiring.every(({ isAdded }) => isAdded);
  return {
    steps: [...steps, ...when(expiring.length > 0, { name: "expire", node: expire(loop, isAdded), edges: next })],
    questions: questions.map(({ name }) => name),
  };
}

/** Leaves by "denied", or by the name of the tool's node. Slots share a question only where they have the same terms. */
function approve({ state, messages, slots: all, afterUntrusted }: Loop, { slots, isAdded }: Question): Node {
  const first = slots[0] as Slot;
  const onward = slots.map(({ node }) => node);
  return human(state, {
    reads: ["toolCall?", ...boundReads(slots)],
    writes: [`${messages}?`, ...when(first.editable.length > 0, "toolCall?")],
    outcomes: ["denied", ...(onward as "onward"[])],
    ...(first.within !== undefined && { within: first.within }),
    ...vouch({ agent: { isAdded, isStated: afterUntrusted === "ask" } }),
    clears: toNamesakes(onward),
    ask: (values) => questionFor(values, all),
    data: (values) => dataFor(values, all),
    answer: answerSchemaFor(first),
    apply: (answer, { state: values, exit }) => {
      const { approved, reason = "", args = {} } = typeof answer === "boolean" ? { approved: answer } : answer;
      const call = current(values);
      if (!approved || !onward.includes(call.node)) {
        const refusal = approved ? TOOL_GONE : `A person denied this call. ${reason}`.trim();
        return exit.denied({ [messages]: [errorTo(call.id, refusal, approved ? "failed" : "denied")] });
      }
      const edits = changesTo(dataFor(values, all).args, args);
      return exit[call.node as "onward"](edits && { toolCall: { ...call, edits } });
    },
  });
}

function expire({ state, messages }: Loop, isAdded: boolean): Node {
  return node(state, {
    ...vouch({ agent: { isAdded } }),
    reads: ["toolCall?"],
    writes: [messages],
    run: (values, { exit }) => {
      const reason = "This call was denied, as the request for approval expired before a person answered it.";
      return exit.done({ [messages]: [errorTo(current(values).id, reason)] });
    },
  });
}
