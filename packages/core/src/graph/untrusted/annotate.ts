// Adds to a plan what the check needs to know. A plan that has not opted in gets nothing, and so is stored as ever.
import { hasEffects, isCapability, type Selector } from "../../capability/capability.ts";
import { isPlainObject } from "../../state/containers.ts";
import type { KeyDefinition } from "../../state/key.ts";
import { type JsonSchema, toJsonSchema } from "../../state/schema.ts";
import type { CodeTable, VisitCode } from "../code.ts";
import { type FlowPlan, type GraphPlan, type NodePlan, positions } from "../plan.ts";
import { AGENT_CALL } from "./agent-call.ts";

/** `untrusted` has, by index, the list of each graph that has one. */
export function annotate(root: GraphPlan, code: CodeTable, untrusted: ReadonlyMap<number, readonly string[]>): void {
  const add = (node: NodePlan, handled: boolean, graph?: GraphPlan): void => {
    const own = node.type === "visit" ? ofVisit(code.ofVisit(node), graph) : ofComposite(node, untrusted);
    Object.assign(node, { flow: { ...own, ...(handled && { handled }) } });
    if (node.type === "visit") return;
    if (node.type !== "graph") {
      for (const branch of node.nodes) add(branch, handled || node.type === "race");
      return;
    }
    for (const [position, { onError, undo }] of node.links.entries()) {
      add(node.nodes[position] as NodePlan, handled || onError !== undefined, node);
      if (undo) Object.assign(undo, { flow: { ...ofVisit(code.ofVisit(undo), undefined), isUndo: true } });
    }
  };
  add(root, false);
}

function ofComposite(node: NodePlan, untrusted: ReadonlyMap<number, readonly string[]>): FlowPlan {
  const keys = untrusted.get(node.index);
  const promises = node.type === "graph" ? node.writes.flatMap(({ key, optional }) => (optional ? [] : key)) : [];
  return { ...(keys?.length && { untrusted: keys }), ...(promises.length > 0 && { promises }) };
}

function ofVisit({ plan, spec, keys }: VisitCode, graph: GraphPlan | undefined): FlowPlan {
  const tools = (spec.contract?.requiredCapabilities ?? []).filter(({ kind }) => kind === "tool").map(factsOf);
  // A wait that expires writes nothing.
  const sure = plan.waitMs === undefined ? plan.writes.filter(({ optional }) => !optional) : [];
  const promises = sure.flatMap(({ key }) => (holdsNoParts(keys.get(key) as KeyDefinition) ? key : []));
  const agentCall = spec[AGENT_CALL];
  return {
    ...(tools.length > 0 && { tools }),
    ...(promises.length > 0 && { promises }),
    ...(spec.trustedPayload && { trustedPayload: true }),
    ...(agentCall && { agentCall }),
    ...(graph && isPlainObject(spec.clears) && clearing(Object.entries(spec.clears), graph)),
  };
}

function factsOf(selector: Selector): NonNullable<FlowPlan["tools"]>[number] {
  if (isCapability(selector)) {
    return { source: selector.id, trusted: selector.trustedResult === true, acts: hasEffects(selector) };
  }
  const { id, name, tags } = selector;
  return { source: id ?? `tool:${name ?? `[${tags}]`}`, trusted: false, acts: false, bySelector: true };
}

function clearing(entries: [string, string | undefined][], graph: GraphPlan): FlowPlan {
  const clears = entries.filter((entry): entry is [string, string] => entry[1] !== undefined);
  const effects = clears.map(([, name]) => graph.nodes[positions(graph.nodes).get(name) as number] as NodePlan);
  return { clears, shows: [...new Set(effects.flatMap(({ reads }) => reads.map(({ key }) => key)))] };
}

/** Such a value can be neither edited nor reduced, so a write leaves nothing of the one before. */
function holdsNoParts({ reduce, schema }: KeyDefinition): boolean {
  return reduce === undefined && isScalar(toJsonSchema(schema));
}

function isScalar(json: JsonSchema | undefined): boolean {
  if (Array.isArray(json?.anyOf)) return json.anyOf.every(isScalar);
  return json?.type !== undefined && [json.type].flat().every((type) => type !== "object" && type !== "array");
}
