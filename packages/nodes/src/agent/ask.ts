// The nodes in which a person approves, edits or denies a call.
import { type Node, node } from "pactgraph";
import { human } from "../human.ts";
import { answerSchemaFor } from "./answer.ts";
import { current, dataFor, questionFor, TOOL_GONE } from "./approval.ts";
import { changesTo } from "./edits.ts";
import { type Loop, when } from "./loop.ts";
import { errorTo } from "./messages.ts";
import { boundReads, mayNeedApproval, type Slot } from "./slots.ts";
import { mayNeedClearing } from "./untrusted.ts";
import { type Step, toNamesakes } from "./wiring.ts";

export function canAskAbout(loop: Loop, slot: Slot): boolean {
  return mayNeedApproval(slot, loop.approveAbove) || mayNeedClearing(loop, slot);
}

/** `questions` names those of the steps that ask. A call that is not approved goes on to `next`. */
export function approvals(loop: Loop, next: string): { steps: Step[]; questions: string[] } {
  const guarded = loop.slots.filter((slot) => canAskAbout(loop, slot));
  const questions = [...new Set(guarded.map(({ askedAt }) => askedAt))];
  const steps = questions.map((name): Step => {
    const slots = guarded.filter(({ askedAt }) => askedAt === name);
    const edges = {
      denied: next,
      ...toNamesakes(slots.map(({ node }) => node)),
      ...(slots[0]?.within !== undefined && { expired: "expire" }),
    };
    return { name, node: approve(loop, slots), edges };
  });
  const mayExpire = guarded.some(({ within }) => within !== undefined);
  return { steps: [...steps, ...when(mayExpire, { name: "expire", node: expire(loop), edges: next })], questions };
}

/** Leaves by "denied", or by the name of the tool's node. Slots share a question only where they have the same terms. */
function approve({ state, messages, slots: all, afterUntrusted }: Loop, slots: readonly Slot[]): Node {
  const first = slots[0] as Slot;
  const onward = slots.map(({ node }) => node);
  return human(state, {
    reads: ["toolCall?", ...boundReads(slots)],
    writes: [`${messages}?`, ...when(first.editable.length > 0, "toolCall?")],
    outcomes: ["denied", ...(onward as "onward"[])],
    ...(first.within !== undefined && { within: first.within }),
    ...(afterUntrusted === "ask" && { clears: toNamesakes(onward) }),
    ask: (values) => questionFor(values, all),
    data: (values) => dataFor(values, all),
    answer: answerSchemaFor(first),
    apply: (answer, { state: values, exit }) => {
      const { approved, reason = "", args = {} } = typeof answer === "boolean" ? { approved: answer } : answer;
      const call = current(values);
      if (!approved || !onward.includes(call.node)) {
        const refusal = approved ? TOOL_GONE : `A person denied this call. ${reason}`.trim();
        return exit.denied({ [messages]: [errorTo(call.id, refusal)] });
      }
      const edits = changesTo(dataFor(values, all).args, args);
      return exit[call.node as "onward"](edits && { toolCall: { ...call, edits } });
    },
  });
}

function expire({ state, messages }: Loop): Node {
  return node(state, {
    reads: ["toolCall?"],
    writes: [messages],
    run: (values, { exit }) => {
      const reason = "This call was denied, as the request for approval expired before a person answered it.";
      return exit.done({ [messages]: [errorTo(current(values).id, reason)] });
    },
  });
}
