// What the nodes of the library tell the check about themselves, beyond what any node can declare.

/**
 * The seam between the check and an agent, whose conversation is untrusted in some runs and not in others.
 *
 * - An agent's nodes learn what the conversation holds from `context.sources`, which is empty while all that a visit
 *   reads, and its route, are trusted. The node that dispatches a call must read all that the call's node reads.
 * - `seal` follows sources through the node of a call as through any other, but does not refuse it. The scheduler holds
 *   it to the rule as it holds every effect, so a mistake in the dispatch cannot let an effect through.
 * - The question that approves a call `clears` its node. It must show the call itself, as the runtime then adds only
 *   the sources to its prompt.
 */
export interface AgentPart {
  /** The node calls a tool. */
  readonly isCall?: boolean;
  /** Its agent has an `afterUntrusted` of its own that bears on it. Only then is its part in the check in the fingerprint. */
  readonly isStated?: boolean;
  /** Agents are stored without this node too, so it is in no fingerprint, and a run needs it only if it comes to ask. */
  readonly isAdded?: boolean;
}

/** For the spec of each of an agent's nodes that writes to the conversation only as its model or its tools. */
export function agentPart(part: AgentPart = {}): Record<never, never> {
  return { [AGENT_PART]: part };
}

export const AGENT_PART: unique symbol = Symbol("agentPart");
export const IGNORES_FAILURE: unique symbol = Symbol("ignoresFailure");

/** For the spec of a node whose model is given nothing of `context.failure`. */
export const ignoresFailure: Record<never, never> = { [IGNORES_FAILURE]: true };
