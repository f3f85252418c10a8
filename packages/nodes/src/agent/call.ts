// Makes one call under its tool's contract, and tells the model how it ended.
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { type Capability, compareRisk, DefiniteError, type Node, node } from "pactgraph";
import { visitOf, vouch } from "pactgraph/authoring";
import { warnIfUndescribed } from "../json-form.ts";
import { type CheckedCall, current, TOOL_GONE, wasShown } from "./approval.ts";
import { argumentsFor } from "./arguments.ts";
import { bound, withBound } from "./bind.ts";
import { editedArguments } from "./edits.ts";
import { wordFailure } from "./failure.ts";
import type { Loop } from "./loop.ts";
import { answerTo, errorTo } from "./messages.ts";
import { wordReply, wordResult } from "./results.ts";
import { withShown } from "./show.ts";
import { argumentProblem, boundReads, type Slot } from "./slots.ts";
import { resultText, shortened } from "./text.ts";
import { waiverFor, withoutSteeredUrls } from "./untrusted.ts";

export function callTool(loop: Loop, slot: Slot): Node {
  const { selector, contract, approve } = slot;
  return node(loop.state, {
    ...loop.timeout,
    kind: "tool",
    reads: ["toolCall?", ...boundReads([slot])],
    writes: ["toolResult"],
    contract: { ...contract, ...waiverFor(slot) },
    ...vouch({ agent: { isCall: true, isStated: loop.afterUntrusted !== undefined } }),
    warnings: (tools) => tools.flatMap((tool) => warningsOf(tool, slot)),
    run: async (values, context) => {
      const { use, chosen, exit } = context;
      const found = chosen(selector);
      const call = current(values);
      // After a migration this node may stand for another tool than the one that the call was cleared for, or for none.
      if (found?.id !== call.tool || compareRisk(found.risk, call.risk) > 0) throw new DefiniteError(TOOL_GONE);
      const tool = bound(found, slot, values);
      const isAlwaysAsked = approve === undefined ? compareRisk(call.risk, loop.approveAbove) > 0 : approve === true;
      const asked = call.question !== undefined || call.edits !== undefined || isAlwaysAsked;
      const checked = asked || tool.toMessage || tool !== found ? await argumentsFor(tool, call.args) : undefined;
      if (asked && !wasShown(values, checked, loop.slots)) {
        throw new DefiniteError("The call was not made, as its arguments differ from those that were approved.");
      }
      const args = call.edits ? await editedArguments(tool, call.args, checked, call.edits) : checked;
      const input = call.edits ? visitOf(context).alreadyParsed(args) : withBound(call.args, slot, values);
      const toolCallId = call.id;
      const toolResult = await use(selector, { toolCallId })(input).then(
        async (result) => {
          const worded = await wordResult(result, tool, { args, toolCallId }, loop);
          return withShown(withoutSteeredUrls(worded, call, slot, context), result, slot, loop.maxResultBytes);
        },
        (thrown) => wordReply(thrown, tool, loop) ?? Promise.reject(thrown),
      );
      return exit.done({ toolResult });
    },
  });
}

function warningsOf(tool: Capability, slot: Slot): { code: string; message: string; blocking?: true }[] {
  const problem = argumentProblem(tool, slot);
  if (problem) return [{ code: "contract_invalid", message: problem, blocking: true }];
  return warnIfUndescribed(tool.input as Schema, `the input of ${JSON.stringify(tool.id)}`);
}

export function report({ state, messages, maxResultBytes, timeout }: Loop): Node {
  return node(state, {
    ...vouch({ agent: {} }),
    reads: ["toolCall?", "toolResult?"],
    writes: [messages],
    run: (values, { failure, chosenFor, exit }) => {
      const call = current(values);
      const answer = failure
        ? errorTo(call.id, shortened(wordFailure(failure, chosenFor(call.node)[0], timeout.timeoutMs), maxResultBytes))
        : answerTo(call.id, values.toolResult ?? "");
      return exit.done({ [messages]: [{ ...answer, content: noteOfEdits(call, maxResultBytes) + answer.content }] });
    },
  });
}

function noteOfEdits({ edits }: CheckedCall, maxBytes: number): string {
  if (edits === undefined) return "";
  return `[A person changed these arguments before approving: ${shortened(resultText(edits), maxBytes)}]\n`;
}
