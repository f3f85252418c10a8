/**
 * The seam between the check and an agent, whose conversation is untrusted in some runs and not in others.
 *
 * - The agent's graph switches the check on with `untrusted: []`.
 * - Its nodes learn what the conversation holds from `context.sources`, which is empty while all that a visit reads,
 *   and its route, are trusted. The node that dispatches a call must read all that the call's node reads.
 * - Each node that calls a tool has `...agentCall(true)` in its spec. `seal` then follows sources through that node as
 *   through any other, but does not refuse it. The scheduler holds it to the rule as it holds every effect: if its
 *   tool acts (`hasEffects`) and a source reaches it, the run stops with `untrusted_flow`, unless the visit was cleared
 *   or its contract has a waiver. So a mistake in the dispatch cannot let an effect through.
 * - The question that approves a call `clears` its node. It must show the call itself, as the runtime then adds only
 *   the sources to its prompt.
 *
 * With `agentCall(false)` the node is checked like any other, and a refusal names the agent's own options.
 */
export function agentCall(checkedInRun: boolean): Record<never, never> {
  return { [AGENT_CALL]: checkedInRun ? "checked" : "unchecked" };
}

export const AGENT_CALL: unique symbol = Symbol("agentCall");
