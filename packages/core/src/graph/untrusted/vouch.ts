// What a node tells the check for untrusted content about its own code, which the check cannot see.
import { checkSpec, type Rules, rule } from "../../options.ts";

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
interface AgentPart {
  /** The node calls a tool. */
  readonly isCall?: boolean;
  /** Its agent has an `afterUntrusted` of its own that bears on it. Only then is its part in the check in the fingerprint. */
  readonly isStated?: boolean;
  /** Agents are stored without this node too, so it is in no fingerprint, and a run needs it only if it comes to ask. */
  readonly isAdded?: boolean;
}

export interface Vouched {
  /** The node gives its model nothing of `context.failure`. */
  readonly ignoresFailure?: boolean;
  /** The node is part of an agent's loop, and writes to the conversation only as the agent's model or its tools. */
  readonly agent?: AgentPart;
}

/** A symbol, so that no misspelt option and no parsed JSON can vouch for a node. */
export const VOUCHED: unique symbol = Symbol("vouched");

const CLAIMS: Rules<Vouched> = {
  ignoresFailure: rule.flag,
  agent: rule.nested<AgentPart>({ isCall: rule.flag, isStated: rule.flag, isAdded: rule.flag }),
};

/**
 * Gives fields to spread into a node's spec. The check for untrusted content takes your word for them, as it does for
 * `trustedResult`, so a false claim weakens it. A node that makes no claim is judged by the strictest rules.
 *
 * @example
 * node(state, { ...vouch({ ignoresFailure: true }), kind: "stream", contract, run });
 * @throws `contract_invalid` for an unknown claim.
 */
export function vouch(claims: Vouched): Record<never, never> {
  checkSpec("vouch", claims, CLAIMS);
  return { [VOUCHED]: claims };
}
