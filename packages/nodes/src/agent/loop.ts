// Checks an agent's options, and makes of them what its nodes share.

import type { Key, Message, Model, Retry, RiskClass, Selector, State, ToolCall } from "pactgraph";
import { compareRisk, key } from "pactgraph";
import { checkSpec, type Rules, resolveReferences, rule } from "pactgraph/authoring";
import { shape } from "../shape.ts";
import { notAKey, refuseSpec } from "../spec.ts";
import { type CheckedCall, checkedCall } from "./approval.ts";
import { type Handoff, handoffsFrom } from "./handoff-offers.ts";
import { callsProblem, messagesKey, messagesSchema } from "./messages.ts";
import type { AnyOptions, Fields, Prepare } from "./options.ts";
import { type ResultLimits, resultProblem, type ToolResult } from "./results.ts";
import { type Slot, slotsFor } from "./slots.ts";

/** A branch cannot see the conversation, so its call says whether it may repeat an effect, and whether it quotes the user. */
export type BranchCall = ToolCall & { mayRepeat?: true; isQuoted?: true };

interface OwnValues {
  toolCall: CheckedCall;
  toolResult: ToolResult;
  /** Where calls run together: those of the last reply, and the one that a branch makes. */
  "agent.calls": readonly BranchCall[];
  "agent.call": BranchCall;
  /** The replies that have missed the output's schema, each with the reason. They stay out of the conversation. */
  "agent.rejected": readonly Message[];
  /** Counted only where one turn too many is an outcome. */
  "agent.turns": number;
}

const OWN_KEYS: { [Name in keyof OwnValues]: Key<OwnValues[Name]> } = {
  toolCall: key(checkedCall),
  toolResult: key(shape<ToolResult>(resultProblem)),
  "agent.calls": key(shape<readonly ToolCall[]>(callsProblem), { default: [] }),
  "agent.call": key(shape<ToolCall>((call) => callsProblem([call]))),
  "agent.rejected": key(messagesSchema, { default: [] }),
  "agent.turns": key(
    shape<number>((turns) => !Number.isSafeInteger(turns) && "expected a whole number"),
    { default: 0 },
  ),
};

/** The user's keys have the user's names. Here they are typed as if those were "messages", "read" and "output". */
export interface Loop extends ResultLimits {
  readonly name: string;
  readonly state: typeof OWN_KEYS & { messages: Key<readonly Message[]>; read: Key; output: Key };
  readonly messages: "messages";
  readonly reads: readonly "read"[];
  readonly output: "output" | undefined;
  readonly model: Selector<Model>;
  readonly system: string | ((values: Fields) => string) | undefined;
  readonly prepare: Prepare<Fields> | undefined;
  readonly slots: readonly Slot[];
  readonly handoffs: readonly Handoff[];
  readonly approveAbove: RiskClass;
  readonly afterUntrusted: AnyOptions["afterUntrusted"];
  readonly modelAcceptsUntrusted: boolean;
  readonly toolConcurrency: number;
  readonly maxTurns: number;
  readonly exitsOnFailure: boolean;
  readonly retry: Retry | undefined;
  readonly timeout: { timeoutMs?: number };
}

const OPTIONS: Rules<AnyOptions> = {
  ...rule.known("messages", "model", "tools", "output", "handoffs", "name", "retry", "timeoutMs"),
  ...rule.known("approveAbove", "maxRiskClass", "requiredTrustClass"),
  reads: rule.listOf(rule.string, "a list of key names"),
  system: rule.such(
    (system) => ["string", "function"].includes(typeof system),
    "a string, or a function that gives one",
  ),
  prepare: rule.function,
  onFailure: rule.oneOf(["exit"]),
  afterUntrusted: rule.oneOf(["ask", "refuse"]),
  modelAcceptsUntrusted: rule.flag,
  toolConcurrency: rule.whole(1),
  maxTurns: rule.whole(1),
  maxResultBytes: rule.whole(1),
  maxAttachmentBytes: rule.whole(1),
};

export function loopOf(state: State, options: AnyOptions): Loop {
  checkSpec("An agent", options, OPTIONS);
  const { messages, model, system, tools, maxRiskClass, requiredTrustClass, retry, timeoutMs } = options;
  const { reads = [], prepare, output, handoffs = {}, onFailure, toolConcurrency = 1 } = options;
  const { name = "agent", approveAbove = "network", afterUntrusted, maxTurns = 20 } = options;
  const { maxResultBytes = 262_144, maxAttachmentBytes = 15 * 1024 * 1024 } = options;
  refuseSpec("An agent", [
    notAKey(state, "messages", messages),
    output !== undefined && notAKey(state, "output", output),
    output === messages && "has its conversation as its output. Name another key.",
    model?.kind !== "model" && "needs a model: a capability, or model(name).",
    notARisk("approveAbove", approveAbove),
    maxRiskClass !== undefined && notARisk("maxRiskClass", maxRiskClass),
  ]);

  const uses = resolveReferences(state, reads, (read) => refuseSpec("An agent", [notAKey(state, "reads", read)]));
  const references = new Map(uses.map(({ key, optional }) => [key, optional ? `${key}?` : key]));
  const shared = [...references.keys(), ...(output === undefined ? [] : [output])];
  refuseSpec("An agent", [
    references.has(messages) && "reads its conversation anyway. Leave it out of reads.",
    ...[messages, ...shared].map(
      (taken) => Object.hasOwn(OWN_KEYS, taken) && `uses the key "${taken}" itself. Give yours another name.`,
    ),
  ]);

  // The keys of a graph are part of its fingerprint, so an option's own are there only with that option.
  const own: (keyof OwnValues)[] = ["toolCall", "toolResult"];
  if (toolConcurrency > 1) own.push("agent.calls", "agent.call");
  if (output !== undefined) own.push("agent.rejected");
  if (onFailure) own.push("agent.turns");
  const lasts = state[messages]?.options?.memoryClass === "thread";
  return {
    ...{ name, model, system, prepare, approveAbove, afterUntrusted, toolConcurrency, retry },
    ...{ maxTurns, maxResultBytes, maxAttachmentBytes },
    state: Object.fromEntries([
      ...own.map((name) => [name, OWN_KEYS[name]]),
      [messages, messagesKey(lasts ? { memoryClass: "thread" } : {})],
      ...shared.map((name) => [name, state[name]]),
    ]),
    messages: messages as "messages",
    reads: [...references.values()] as "read"[],
    output: output as "output" | undefined,
    slots: slotsFor(tools, references, {
      ...(maxRiskClass !== undefined && { maxRiskClass }),
      ...(requiredTrustClass !== undefined && { requiredTrustClass }),
    }),
    handoffs: handoffsFrom(handoffs),
    modelAcceptsUntrusted: options.modelAcceptsUntrusted ?? false,
    exitsOnFailure: onFailure === "exit",
    timeout: timeoutMs === undefined ? {} : { timeoutMs },
  };
}

function notARisk(option: string, given: RiskClass): string | false {
  return (
    compareRisk(given, "read-only") < 0 && `has ${JSON.stringify(given)} as its ${option}, which is no risk class.`
  );
}

/** For spreading into a list of keys or outcomes that only some agents have. */
export function when<const Item>(condition: unknown, ...items: Item[]): Item[] {
  return condition ? items : [];
}
