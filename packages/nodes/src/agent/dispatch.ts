// Checks one call, and decides where it goes.
import { compareRisk, type Message, type Node, node, PURE, type RiskClass, type ToolCall } from "pactgraph";
import { visitOf, vouch } from "pactgraph/authoring";
import { type CheckedCall, withQuestion } from "./approval.ts";
import { checkArguments } from "./arguments.ts";
import { questionsOf } from "./ask.ts";
import { bound } from "./bind.ts";
import { mayRepeatEffect } from "./failure.ts";
import { answerToTransfer } from "./handoffs.ts";
import { type Loop, when } from "./loop.ts";
import { errorTo, lastCalls, pendingCall } from "./messages.ts";
import { availableTools, whenRulesCanBeChecked } from "./offers.ts";
import type { Fields } from "./options.ts";
import { isQuoted } from "./quoted.ts";
import { boundReads, type Slot } from "./slots.ts";
import { bindsOutsideContent, REFUSED_AS_UNTRUSTED, REFUSED_FOR_WANT_OF_A_PERSON, restraintOn } from "./untrusted.ts";

type Outcome = "finished" | "refused" | "transferred" | "onward";

const REFUSED_AS_REPEAT =
  "The call was not made, as an earlier call of this tool reported an error, and may have taken effect.";

/** It leaves by "finished", "refused" or "transferred", or by the name of the node that comes next. */
export function dispatch(loop: Loop, outcomes: readonly string[]): Node {
  const { state, messages, slots, handoffs, approveAbove } = loop;
  const together = loop.toolConcurrency > 1;
  const source = together ? (["agent.call", ...when(handoffs.length > 0, "agent.calls")] as const) : [messages];
  const askedAt = new Map(
    [...questionsOf(loop).values()].flatMap(({ name, slots }) => slots.map((slot) => [slot, name])),
  );
  return node(state, {
    ...vouch({ agent: {} }),
    reads: [...source, ...boundReads(slots)],
    writes: [`${messages}?`, "toolCall?"],
    outcomes: outcomes as [Outcome, ...Outcome[]],
    contract: PURE,
    run: async (values, context) => {
      const { chosenFor, exit } = context;
      const call: ToolCall | undefined = together ? values["agent.call"] : pendingCall(values[messages]);
      if (call === undefined) return exit.finished();
      const { id, name } = call;
      const refusal = (reason: string): { messages: Message[] } => ({ [messages]: [errorTo(id, reason)] });

      const transfer = answerToTransfer(loop, call, together ? values["agent.calls"] : lastCalls(values[messages]));
      if (transfer) return exit.transferred({ [messages]: [transfer] });

      await whenRulesCanBeChecked(loop, chosenFor);
      const available = availableTools(loop, chosenFor);
      const found = available.get(name);
      if (found === undefined) {
        const names = [...available.keys(), ...handoffs.map(({ offer }) => offer.name)];
        const choice = names.length > 0 ? `The tools are: ${names.join(", ")}.` : "There are no tools.";
        return exit.refused(refusal(`No tool is named ${JSON.stringify(name)}. ${choice}`));
      }
      const { tool, slot } = found;
      const quotesUser =
        context.sources.length > 0 &&
        (together ? values["agent.call"].isQuoted : isQuoted(loop, call, found, values[messages], context)) &&
        !bindsOutsideContent(slot, context);
      const restraint = quotesUser ? undefined : restraintOn(loop, slot, tool, context);
      if (restraint === "refuse") return exit.refused(refusal(REFUSED_AS_UNTRUSTED));
      const checked = await checkArguments(bound(tool, slot, values), call.args);
      if (checked.problem !== undefined) return exit.refused(refusal(`The arguments are invalid: ${checked.problem}`));

      const toolCall: CheckedCall = { id, node: slot.node, tool: tool.id, risk: tool.risk, args: checked.args };
      if (slot.selector.name === undefined) toolCall.name = tool.name;
      if (quotesUser) toolCall.isQuoted = true;
      const mayRepeat =
        !tool.replaySafe && (together ? values["agent.call"].mayRepeat : mayRepeatEffect(call, values[messages]));
      const waits =
        mayRepeat || restraint === "ask" || (await needsApproval(slot, tool.risk, approveAbove, checked.value));
      if (!waits) return exit[slot.node as "onward"]({ toolCall });
      if (!visitOf(context).canAsk) {
        return exit.refused(refusal(mayRepeat ? REFUSED_AS_REPEAT : REFUSED_FOR_WANT_OF_A_PERSON));
      }
      if (!checked.exact) {
        const reason = "This call cannot be approved, as the tool fills in its arguments differently each time.";
        return exit.refused(refusal(`${reason} Give every argument.`));
      }
      return exit[askedAt.get(slot) as "onward"]({ toolCall: withQuestion(toolCall, checked.shown) });
    },
  });
}

/** Only a plain `false` lets a call pass unasked. */
async function needsApproval({ approve }: Slot, risk: RiskClass, above: RiskClass, args: unknown): Promise<boolean> {
  if (typeof approve !== "function") return approve ?? compareRisk(risk, above) > 0;
  try {
    return (await approve(args as Fields)) !== false;
  } catch {
    return true;
  }
}
