// The taint rules work on any kind of label. `seal` uses the vertices of a graph, and a run uses these: lists of source
// names.
import { allNodes, type Choice, derived, type NodePlan, type VisitPlan } from "../../graph/plan.ts";
import type { CapabilitiesOf } from "../../graph/untrusted/facts.ts";
import { chosen, errorSources, inputSource, isEffect, onArrival, ownSources } from "../../graph/untrusted/facts.ts";
import { REWRITES, type Rule, type TaintLabels } from "../../graph/untrusted/rules.ts";
import { asReader, joinSources, MAY_POSE_AS_USER, rewriting, type Sources, sourcesFrom } from "../../state/sources.ts";

export type Names = readonly string[];

const byRule = (rule: keyof typeof REWRITES): ((sources: Sources) => Sources) =>
  rewriting((names) => names.flatMap((name) => REWRITES[rule](name) ?? []));

const [afterModel, afterClearing, afterChoice] = [byRule("model"), byRule("cleared"), byRule("choice")];
const [afterResult, asValue] = [byRule("result"), byRule("write")];
const asAnyone = rewriting((names) => [...names, MAY_POSE_AS_USER]);
const asAgent = rewriting((names) => names.filter((name) => name !== MAY_POSE_AS_USER));

export class RunTaintLabels implements TaintLabels<Names> {
  readonly capabilitiesOf: CapabilitiesOf;
  readonly join = joinSources;
  readonly calledBy = derived((node: NodePlan) => this.#inAnyPart(node, ownSources));
  readonly errorsOf = derived((node: NodePlan) => this.#inAnyPart(node, errorSources));
  readonly isEffect = derived((node: VisitPlan) => isEffect(node, this.capabilitiesOf));
  readonly #inputs = new Map<string, Names>();
  readonly #readersAt = derived((node: NodePlan) =>
    sourcesFrom(
      this.capabilitiesOf(node as VisitPlan).flatMap(({ source, isModel }) => (isModel ? asReader(source) : [])),
    ),
  );

  constructor(choices: readonly Choice[]) {
    this.capabilitiesOf = chosen(choices);
  }

  input(key: string): Names {
    if (!this.#inputs.has(key)) this.#inputs.set(key, sourcesFrom([inputSource(key)]) as Names);
    return this.#inputs.get(key) as Names;
  }

  pass(rule: Rule, label: Sources, node: NodePlan): Sources {
    if (label === undefined) return undefined;
    switch (rule) {
      case "model":
        return joinSources(afterModel(label), this.#readersAt(node));
      case "cleared":
        return afterClearing(label);
      case "choice":
        return afterChoice(label);
      case "result":
        return afterResult(label);
      case "evict":
      case "close":
        return asValue(label);
      case "input":
        return asAnyone(label);
      case "write":
        // An agent writes only what its model and its tools say. Any other code could write a message as the user's.
        return asValue(node.type !== "visit" ? label : node.flow?.inAgent ? asAgent(label) : asAnyone(label));
      default:
        return label;
    }
  }

  #inAnyPart(node: NodePlan, sourcesOf: typeof ownSources): Sources {
    return arriving(
      node,
      allNodes(node).flatMap((part) => sourcesOf(part, this.capabilitiesOf)),
    );
  }
}

export function arriving(node: NodePlan, sources: Names): Sources {
  return sourcesFrom(sources.map((source) => onArrival(node, source)));
}

export const labelsFor: (choices: readonly Choice[]) => RunTaintLabels = derived(
  (choices) => new RunTaintLabels(choices),
);
