// The nodes of an agent's graph.
import {
  type Boundary,
  compareRisk,
  DefiniteError,
  type Key,
  key,
  type Message,
  type Model,
  type Node,
  node,
  type PactError,
  type RiskClass,
  type Selector,
  type ToolCall,
} from "pactgraph";
import { human } from "../human.ts";
import { isObject, shape } from "../shape.ts";
import { answerTo, errorTo, messagesKey, pendingCall, withDistinctIds } from "./messages.ts";
import { availableTools, checkArguments, offerOf } from "./offers.ts";
import type { Slot } from "./slots.ts";
import { resultText, shortened, visibleJson } from "./text.ts";

/** A call that has passed its checks. */
interface CheckedCall {
  id: string;
  node: string;
  /** The tool that it was checked, and perhaps approved, for. */
  tool: string;
  risk: RiskClass;
  args: unknown;
  /** Set where a person must approve it. */
  question?: string;
}

type Approval = boolean | { approved: boolean; reason?: string };

const approval = shape<Approval>((value) => {
  const { approved, reason = "" } = isObject(value) ? value : { approved: value };
  return (
    (typeof approved !== "boolean" || typeof reason !== "string") && "expected true, false or { approved, reason }"
  );
});

export const OWN_KEYS: { toolCall: Key<CheckedCall>; toolResult: Key<string> } = {
  toolCall: key(shape<CheckedCall>((value) => !isObject(value) && "expected a call")),
  toolResult: key(shape<string>((value) => typeof value !== "string" && "expected the tool's result as a string")),
};

/** The conversation's key has the user's name for it. Here it is typed as if that were "messages". */
export interface Loop {
  readonly state: typeof OWN_KEYS & { messages: Key<readonly Message[]> };
  readonly messages: "messages";
  readonly slots: readonly Slot[];
}

export function loopOver(messages: string, slots: readonly Slot[]): Loop {
  return { state: { ...OWN_KEYS, [messages]: messagesKey() }, messages, slots } as Loop;
}

type Patience = Pick<Boundary<never, never, never>, "retry" | "timeoutMs">;

export function think(
  { state, messages, slots }: Loop,
  model: Selector<Model>,
  system: string | undefined,
  patience: Patience,
): Node {
  return node(state, {
    ...patience,
    kind: "stream",
    reads: [messages],
    writes: [messages],
    outcomes: ["answered", "called"],
    contract: { requiredCapabilities: [model] },
    run: async ({ [messages]: conversation }, { use, chosenFor, exit }) => {
      const tools = Array.from(availableTools(slots, chosenFor), ([name, { tool }]) => offerOf(name, tool));
      const request = { ...(system && { system }), messages: conversation, ...(tools.length > 0 && { tools }) };
      let content = "";
      const calls: ToolCall[] = [];
      for await (const chunk of use(model)(request)) {
        if (chunk.type === "text") content += chunk.text;
        else if (chunk.type === "tool-call") calls.push(chunk);
      }
      const reply: Message = { role: "assistant", content };
      if (calls.length === 0) return exit.answered({ [messages]: [reply] });
      return exit.called({ [messages]: [{ ...reply, toolCalls: withDistinctIds(calls, conversation) }] });
    },
  });
}

/** Takes the next call. It leaves by "finished", by "refused", or by the name of the node that comes next. */
export function dispatch({ state, messages, slots }: Loop, approveAbove: RiskClass, onward: readonly string[]): Node {
  return node(state, {
    reads: [messages],
    writes: [`${messages}?`, "toolCall?"],
    outcomes: ["finished", "refused", ...(onward as "onward"[])],
    run: async ({ [messages]: conversation }, { chosenFor, exit }) => {
      const call = pendingCall(conversation);
      if (call === undefined) return exit.finished();
      const { id, name } = call;
      const available = availableTools(slots, chosenFor);
      const found = available.get(name);
      if (found === undefined) {
        const choice =
          available.size > 0 ? `The tools are: ${[...available.keys()].join(", ")}.` : "There are no tools.";
        return exit.refused({ [messages]: [errorTo(id, `No tool is named ${JSON.stringify(name)}. ${choice}`)] });
      }
      const { tool, node: next } = found;
      const checked = await checkArguments(tool, call.args);
      if (checked.problem !== undefined) {
        return exit.refused({ [messages]: [errorTo(id, `The arguments are invalid: ${checked.problem}`)] });
      }
      const toolCall: CheckedCall = { id, node: next, tool: tool.id, risk: tool.risk, args: checked.args };
      if (compareRisk(tool.risk, approveAbove) <= 0) return exit[next as "onward"]({ toolCall });
      if (!checked.exact) {
        const reason = "This call cannot be approved, as the tool fills in its arguments differently each time.";
        return exit.refused({ [messages]: [errorTo(id, `${reason} Give every argument.`)] });
      }
      const question = `Allow ${visibleJson(tool.id)} (risk: ${tool.risk}) with these arguments?\n${checked.shown}`;
      return exit["approve" as "onward"]({ toolCall: { ...toolCall, question } });
    },
  });
}

// `dispatch` writes "toolCall" on only some of its outcomes, so the nodes after it have to read it as optional.
function current({ toolCall }: { toolCall?: CheckedCall }): CheckedCall {
  return toolCall as CheckedCall;
}

/** Leaves by "denied", or by the name of the tool's node. */
export function approve({ state, messages }: Loop, onward: readonly string[]): Node {
  return human(state, {
    reads: ["toolCall?"],
    writes: [`${messages}?`],
    outcomes: ["denied", ...(onward as "onward"[])],
    ask: (values) => current(values).question as string,
    answer: approval,
    apply: (answer, { state: values, exit }) => {
      const { approved, reason = "" } = typeof answer === "boolean" ? { approved: answer } : answer;
      const { id, node: next } = current(values);
      if (approved) return exit[next as "onward"]();
      return exit.denied({ [messages]: [errorTo(id, `A person denied this call. ${reason}`.trim())] });
    },
  });
}

export function callTool({ state }: Loop, { selector, contract }: Slot, maxBytes: number, patience: Patience): Node {
  return node(state, {
    ...patience,
    kind: "tool",
    reads: ["toolCall?"],
    writes: ["toolResult"],
    contract,
    run: async (values, { use, chosen, exit }) => {
      const tool = chosen(selector);
      const call = current(values);
      // After a migration this node may stand for another tool than the one that the call was cleared for, or for none.
      if (tool?.id !== call.tool || compareRisk(tool.risk, call.risk) > 0) {
        throw new DefiniteError("The tool has changed or is no longer available.");
      }
      const result = await use(selector)(call.args);
      return exit.done({ toolResult: shortened(resultText(result, tool), maxBytes) });
    },
  });
}

/** Tells the model how a call ended. */
export function report({ state, messages }: Loop, maxBytes: number): Node {
  return node(state, {
    reads: ["toolCall?", "toolResult?"],
    writes: [messages],
    run: (values, { failure, exit }) => {
      const { id } = current(values);
      const answer = failure
        ? errorTo(id, shortened(causeOf(failure), maxBytes))
        : answerTo(id, values.toolResult ?? "");
      return exit.done({ [messages]: [answer] });
    },
  });
}

/** A node's path means nothing to a model. */
function causeOf({ message, node: path }: PactError): string {
  return message
    .replace(`node ${JSON.stringify(path)} failed: `, "")
    .replace(`node ${JSON.stringify(path)}`, "The call");
}
