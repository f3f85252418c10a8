import {
  compareRisk,
  type Graph,
  graph,
  type Message,
  type Model,
  type Node,
  type Retry,
  type RiskClass,
  type Selector,
  type State,
  type Tool,
  type TrustClass,
  type Values,
} from "pactgraph";
import { type KeyHolding, notACount, notAKey, refuseSpec } from "../spec.ts";
import { mayExceed, slotsFor } from "./slots.ts";
import { approve, callTool, dispatch, loopOver, OWN_KEYS, report, think } from "./steps.ts";

/** What `agent` is given. */
export interface AgentSpec<Messages extends string = string> {
  /** The name of the conversation's key, made with `messagesKey`. */
  messages: Messages;
  model: Selector<Model>;
  system?: string;
  /** Tools, or selectors that stand for one tool each. Those that preflight cannot place are not offered. */
  tools: readonly Selector<Tool<never, unknown>>[];
  /** A riskier tool is not offered. */
  maxRiskClass?: RiskClass;
  /** A less trusted tool is not offered. */
  requiredTrustClass?: TrustClass;
  /** Each call of a riskier tool waits for a person. Default "network". */
  approveAbove?: RiskClass;
  /** How many replies the model may give. Default 20. */
  maxTurns?: number;
  /** A longer result is cut, and the model is told so. Default 262,144. */
  maxResultBytes?: number;
  /** For the model. A tool's failure goes back to the model instead. */
  retry?: Retry;
  /** Bounds each call of the model or of a tool. */
  timeoutMs?: number;
  /** The graph's name. Default "agent". */
  name?: string;
}

/** A graph in which a model calls tools until it answers without one. Each call is a visit under its tool's contract. */
export function agent<S extends State, K extends KeyHolding<S, readonly Message[]>>(
  state: S,
  spec: AgentSpec<K>,
): NoInfer<Graph<Values<S, K>, Values<S, K>, "done">> {
  const { messages, model, system, tools, maxRiskClass, requiredTrustClass, retry, timeoutMs, ...rest } = spec;
  const { name = "agent", approveAbove = "network", maxTurns = 20, maxResultBytes = 262_144, ...unknown } = rest;
  refuseSpec("An agent", [
    // A misspelled ceiling must not pass for no ceiling.
    ...Object.keys(unknown).map((option) => `has the unknown option ${JSON.stringify(option)}.`),
    notAKey(state, "messages", messages),
    Object.hasOwn(OWN_KEYS, messages) && `uses the key "${messages}" itself. Give the conversation another name.`,
    model?.kind !== "model" && "needs a model: a capability, or model(name).",
    !(Array.isArray(tools) && tools.every((tool) => tool?.kind === "tool")) &&
      "needs a list of tools or tool selectors.",
    system !== undefined && typeof system !== "string" && "needs a system prompt that is a string.",
    notARisk("approveAbove", approveAbove),
    maxRiskClass !== undefined && notARisk("maxRiskClass", maxRiskClass),
    notACount("maxTurns", maxTurns),
    notACount("maxResultBytes", maxResultBytes),
  ]);

  const slots = slotsFor(tools, {
    ...(maxRiskClass !== undefined && { maxRiskClass }),
    ...(requiredTrustClass !== undefined && { requiredTrustClass }),
  });
  const loop = loopOver(messages, slots);
  const timeout = timeoutMs === undefined ? {} : { timeoutMs };
  const guarded = slots.filter((slot) => mayExceed(slot, approveAbove)).map(({ node }) => node);
  const onward = [...slots.map(({ node }) => node), ...(guarded.length > 0 ? ["approve"] : [])];

  const nodes: Record<string, Node> = {
    think: think(loop, model, system, { ...timeout, ...(retry && { retry }) }),
    dispatch: dispatch(loop, approveAbove, onward),
  };
  const edges: Record<string, string | Record<string, string>> = {
    think: { answered: "done", called: "dispatch" },
    dispatch: { finished: "think", refused: "dispatch", ...toNamesakes(onward) },
  };
  const onError: Record<string, string> = {};
  if (guarded.length > 0) {
    nodes.approve = approve(loop, guarded);
    edges.approve = { denied: "dispatch", ...toNamesakes(guarded) };
  }
  for (const slot of slots) {
    nodes[slot.node] = callTool(loop, slot, maxResultBytes, timeout);
    edges[slot.node] = "report";
    onError[slot.node] = "report";
  }
  if (slots.length > 0) {
    nodes.report = report(loop, maxResultBytes);
    edges.report = "dispatch";
  }

  return graph(loop.state as State, {
    name,
    input: [messages],
    output: [messages],
    nodes,
    start: "think",
    edges,
    onError,
    // Only turns are capped: each turn has an end, however many calls it asks for.
    maxVisits: Number.MAX_SAFE_INTEGER,
    visitCaps: { think: maxTurns },
  }) as Graph<never, never, "done">;
}

function notARisk(option: string, given: RiskClass): string | false {
  return (
    compareRisk(given, "read-only") < 0 && `has ${JSON.stringify(given)} as its ${option}, which is no risk class.`
  );
}

/** Routes each outcome to the node of the same name. */
function toNamesakes(outcomes: readonly string[]): Record<string, string> {
  return Object.fromEntries(outcomes.map((outcome) => [outcome, outcome]));
}
