// What a run meets that `seal` could not know of: what its input or its thread holds, and what a visit comes across.
import type { Message } from "../capability/model.ts";
import { allVisits, derived, type GraphPlan, type VisitPlan } from "../graph/plan.ts";
import { ATTACHMENT, type CapabilitiesOf, declared } from "../graph/untrusted/facts.ts";
import { type Surprises, Trace } from "../graph/untrusted/trace.ts";
import { isConversation } from "../state/conversation.ts";
import { joinSources, type Sources } from "../state/sources.ts";
import { arriving, labelsFor } from "./labels.ts";
import type { Scheduler } from "./scheduler.ts";

type Run = Pick<Scheduler, "root" | "choices" | "surprises">;

export const NO_SURPRISES: Surprises = { atStart: new Map(), atNodes: new Map() };

/** The maps are never changed in place, since what is traced from them is remembered. */
export function noteSurprise(run: Run, where: keyof Surprises, name: string, sources: Sources): void {
  const known = run.surprises ?? NO_SURPRISES;
  const all = joinSources(known[where].get(name), sources);
  if (all !== known[where].get(name)) run.surprises = { ...known, [where]: new Map(known[where]).set(name, all) };
}

/** For a key of the root graph, before any node has run. */
export function bringAlong(run: Run, key: string, sources: Sources): void {
  const { scope } = run.root;
  if (sources === undefined || scope.sources === undefined) return;
  scope.sources.set(key, joinSources(scope.sourcesOf(key), sources));
  noteSurprise(run, "atStart", key, sources);
}

/** What a conversation shows of outside content by itself. `results` is the source for what tools have said in it. */
export function evidentIn(plan: GraphPlan, value: unknown, results: string, capabilitiesOf = declared): Sources {
  if (!isConversation(value)) return undefined;
  const found = new Set<string>();
  const trustedCalls = new Set<string | undefined>();
  for (const message of value as readonly Partial<Message>[]) {
    const { role, attachments, toolCalls, toolCallId } = message ?? {};
    for (const call of Array.isArray(toolCalls) ? toolCalls : []) {
      trustedCalls[trustedTools(plan)(capabilitiesOf).has(`tool:${call?.name}`) ? "add" : "delete"](call?.id);
    }
    if (role === "tool" ? !trustedCalls.has(toolCallId) : attachments?.length)
      found.add(role === "tool" ? results : ATTACHMENT);
  }
  return arriving(plan, [...found]);
}

const trustedTools = derived((plan: GraphPlan) =>
  derived((capabilitiesOf: CapabilitiesOf) => {
    const tools = allVisits(plan).flatMap(capabilitiesOf);
    return new Set(tools.flatMap(({ source, trusted }) => (trusted ? source : [])));
  }),
);

const exposedBy = derived((surprises: Surprises) =>
  derived((choices: Run["choices"]) =>
    derived((plan: GraphPlan) => {
      const exposed = new Trace(plan, labelsFor(choices).capabilitiesOf, surprises).exposed();
      return new Map(
        [...exposed].map(([{ path }, { keys, route, results }]) => {
          const vertices = [...keys.map(([, vertex]) => vertex), route, results];
          return [path, [...new Set(vertices.flatMap((vertex) => vertex?.untrusted?.name ?? []))].sort()];
        }),
      );
    }),
  ),
);

/** The sources for which `seal` would have refused this effect, had it known what the run has met. */
export function wouldBeRefused({ root, choices, surprises }: Run, node: VisitPlan): Sources {
  return surprises && !node.flow?.agentCall ? exposedBy(surprises)(choices)(root.node).get(node.path) : undefined;
}
