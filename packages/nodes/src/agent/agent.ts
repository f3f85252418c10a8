import { type Graph, graph, type KeyRef, type Message, map, type Node, type State, type Values } from "pactgraph";
import type { KeyHolding } from "pactgraph/authoring";
import { refuseSpec } from "../spec.ts";
import { approvals } from "./ask.ts";
import { callTool, report } from "./call.ts";
import { dispatch } from "./dispatch.ts";
import { handOff } from "./handoffs.ts";
import { type Loop, loopOf, when } from "./loop.ts";
import type { AgentOptions, AnyOptions } from "./options.ts";
import { writeOutput } from "./output.ts";
import { boundReads } from "./slots.ts";
import { think } from "./think.ts";
import { joined, toNamesakes, type WiredNode } from "./wiring.ts";

type Exits<Handoff, OnFailure> = Handoff | ([OnFailure] extends [never] ? never : "failed");
/** Only the outcome "done" has the output. */
type Given<Output extends string, Others> = [Others] extends [never] ? Output : `${Output}?`;

/**
 * A graph in which a model calls tools until it answers without one. Each call is a visit under its tool's contract.
 *
 * @example
 * const support = agent(state, {
 *   messages: "chat",
 *   model: model("brain"),
 *   reads: ["customerId"],
 *   tools: [lookup, { tool: refund, bind: { customerId: "customerId" }, approve: ({ amount }) => amount > 100 }],
 * });
 * @throws `contract_invalid` for an option that is unknown or wrong, and `duration_invalid` for a bad `within`.
 */
export function agent<
  S extends State,
  K extends KeyHolding<S, readonly Message[]>,
  Reads extends KeyRef<S> = never,
  Tools extends readonly unknown[] = unknown[],
  Output extends keyof S & string = never,
  Handoff extends string = never,
  OnFailure extends "exit" = never,
>(
  state: S,
  spec: AgentOptions<S, K, Reads, Tools, Output, Handoff, OnFailure>,
): NoInfer<
  Graph<
    Values<S, K | Reads>,
    Values<S, K | Given<Output, Exits<Handoff, OnFailure>>>,
    "done" | Exits<Handoff, OnFailure>
  >
> {
  const loop = loopOf(state, spec as unknown as AnyOptions);
  const { name, messages, reads, output, handoffs, exitsOnFailure, maxTurns } = loop;
  const wiring = joined(steps(loop));
  const exits = [...handoffs.map(({ name }) => name), ...when(exitsOnFailure, "failed")];
  refuseSpec(
    "An agent",
    exits.map((exit) => Object.hasOwn(wiring.nodes, exit) && `has a node named "${exit}". Rename that handoff.`),
  );
  return graph(loop.state as State, {
    name,
    input: [messages, ...reads],
    output: [messages, ...when(output, exits.length > 0 ? `${output}?` : `${output}`)],
    outcomes: ["done", ...(exits as "done"[])],
    ...wiring,
    start: "think",
    // Only turns are capped: each turn has an end, however many calls it asks for.
    maxVisits: Number.MAX_SAFE_INTEGER,
    // A cap fails the whole graph, so where that must be an outcome, `think` counts for itself.
    visitCaps: exitsOnFailure ? {} : { think: maxTurns },
  }) as never;
}

/** The nodes and edges that an agent has without its later options are a stored format. */
function steps(loop: Loop): WiredNode[] {
  const { output, handoffs, toolConcurrency } = loop;
  const failure = loop.exitsOnFailure && { onError: "failed" };
  const afterCalls = handoffs.length > 0 ? "handoff" : "think";
  const together = toolConcurrency > 1;
  const edges = {
    answered: output ? "output" : "done",
    called: together ? "calls" : "dispatch",
    ...(output && { rejected: "think" }),
  };
  return [
    { name: "think", node: think(loop, together ? "calls/*/" : ""), edges, ...failure },
    ...(together
      ? [{ name: "calls", node: allCalls(loop), edges: afterCalls }]
      : oneCall(loop, "dispatch", { finished: afterCalls })),
    ...(handoffs.length > 0 ? [handOff(loop)] : []),
    ...(output ? [{ name: "output", node: writeOutput(loop, output), edges: "done", ...failure }] : []),
  ];
}

/** Takes a call from its checks to its answer in the conversation, and then goes to `next`. */
function oneCall(loop: Loop, next: string, ends: { finished?: string } = {}): WiredNode[] {
  const { slots, handoffs } = loop;
  const asking = approvals(loop, next);
  const onward = [...slots.map(({ node }) => node), ...asking.questions];
  const edges = { ...ends, refused: next, ...(handoffs.length > 0 && { transferred: next }), ...toNamesakes(onward) };
  return [
    { name: "dispatch", node: dispatch(loop, Object.keys(edges)), edges },
    ...asking.steps,
    ...slots.map((slot) => ({ name: slot.node, node: callTool(loop, slot), edges: "report", onError: "report" })),
    ...when(slots.length > 0, { name: "report", node: report(loop), edges: next }),
  ];
}

/** A map merges in the order of its list, and a branch that waits gives up its place. */
function allCalls(loop: Loop): Node {
  const { state, messages, slots, handoffs, toolConcurrency } = loop;
  const each = graph(state as State, {
    name: "call",
    input: ["agent.call", ...when(handoffs.length > 0, "agent.calls"), ...boundReads(slots)],
    output: [messages],
    ...joined(oneCall(loop, "done")),
    start: "dispatch",
  }) as Node<{ "agent.call": unknown }, unknown, "done">;
  return map(state, { over: "agent.calls", as: "agent.call", each, concurrency: toolConcurrency });
}
