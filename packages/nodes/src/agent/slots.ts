// An agent's tools as its graph holds them: one node each, under that tool's own contract.

import type { Capability, ContractSpec, Duration, RiskClass, Selector, Tool } from "pactgraph";
import { compareRisk } from "pactgraph";
import { checkSpec, rule, toMilliseconds } from "pactgraph/authoring";
import { jsonFormOf } from "../json-form.ts";
import { isObject } from "../shape.ts";
import { refuseSpec } from "../spec.ts";
import { declaredArguments } from "./argument-schema.ts";
import type { AnyOptions, Fields, ToolRules } from "./options.ts";

export type Bounds = Pick<ContractSpec, "maxRiskClass" | "requiredTrustClass">;
type Rules = ToolRules<Fields, unknown, Fields>;

export interface Slot {
  /** The name of the node that makes the call. */
  readonly node: string;
  /** The name of the node that asks for its approval. */
  readonly askedAt: string;
  readonly label: string;
  readonly selector: Selector<Tool<unknown, unknown>>;
  readonly contract: ContractSpec;
  /** Whether it was given with any of the options below. */
  readonly hasRules: boolean;
  /** `reference` is the key as a node reads it. */
  readonly bind: readonly { argument: string; key: string; reference: string }[];
  readonly approve: Rules["approve"];
  readonly editable: readonly string[];
  readonly within: Duration | undefined;
  readonly acceptsUntrusted: boolean;
  readonly show: Rules["show"];
}

/** `reads` has the reference to each key that the agent reads. */
export function slotsFor(tools: AnyOptions["tools"], reads: ReadonlyMap<string, string>, bounds: Bounds): Slot[] {
  const entries = Array.isArray(tools)
    ? tools.map((one) => (isObject(one) && "tool" in one ? one : { tool: one }))
    : undefined;
  refuseSpec("An agent", [
    !entries?.every(({ tool }) => tool?.kind === "tool") && "needs a list of tools or tool selectors.",
  ]);
  const taken = new Set<string>();
  const ruled = new Set<string>();
  return (entries as ({ tool: Selector } & Rules)[]).map(({ tool, optional = tool.optional ?? false, ...rules }) => {
    const label = tool.name ?? tool.id ?? String(tool.tags);
    const subject = `An agent's tool ${JSON.stringify(label)}`;
    checkRules(subject, rules, reads);
    const { bind = {}, approve, editable = [], within, acceptsUntrusted = false, show } = rules;
    const name = claimName(label, taken);
    // Always optional, since a tool that the agent's bounds rule out is simply not offered.
    const selector = { ...tool, optional: true, mustExist: !optional } as Slot["selector"];
    const slot: Slot = {
      node: `tool:${name}`,
      askedAt: editable.length > 0 || within !== undefined ? `approve:${name}` : "approve",
      label,
      selector,
      contract: { ...bounds, ...narrowed(tool, bounds.maxRiskClass), requiredCapabilities: [selector] },
      hasRules: Object.values(rules).some((rule) => rule !== undefined),
      bind: Object.entries(bind).map(([argument, key = ""]) => ({
        argument,
        key,
        reference: reads.get(key) as string,
      })),
      approve,
      editable: [...editable],
      within,
      acceptsUntrusted,
      show,
    };
    const identity = JSON.stringify([tool.id, tool.name, tool.tags]);
    refuseSpec(subject, [
      typeof optional !== "boolean" && "needs an optional that is true or false.",
      argumentProblem(tool, slot),
      slot.hasRules && ruled.has(identity) && "is listed twice with rules. Put them all in one listing.",
    ]);
    if (slot.hasRules) ruled.add(identity);
    return slot;
  });
}

const flagOrFunction = rule.such(
  (given) => ["boolean", "function"].includes(typeof given),
  "true, false or a function",
);
const RULES = {
  ...rule.known("tool", "optional", "within"),
  bind: rule.such(isObject, "an object like { argument: key }"),
  approve: flagOrFunction,
  editable: rule.listOf(rule.string, "an array that lists names of arguments"),
  acceptsUntrusted: rule.flag,
  show: flagOrFunction,
};

function checkRules(subject: string, rules: Rules, reads: ReadonlyMap<string, string>): void {
  checkSpec(subject, rules, RULES);
  const { bind = {}, editable = [], within } = rules;
  refuseSpec(subject, [
    ...Object.values(bind).map(
      (key) => !reads.has(key as string) && `binds the key ${JSON.stringify(key)}. Add that to the agent's reads.`,
    ),
    ...editable.map((name) => Object.hasOwn(bind, name) && `binds ${JSON.stringify(name)}, so it cannot be editable.`),
  ]);
  if (within !== undefined) toMilliseconds(within, `The \`within\` of ${subject.replace("An", "an")}`);
}

/** A tool with the tag `must-bind:owner` never lets a model choose `owner`. */
const MUST_BIND = "must-bind:";

/** A name that is missing from `bind`, or misspelled there, would leave the real argument to the model. */
export function argumentProblem({ input, tags = [] }: Partial<Capability>, { bind, editable }: Slot): string | false {
  const bound = bind.map(({ argument }) => argument);
  const required = tags.flatMap((tag) => (tag.startsWith(MUST_BIND) ? tag.slice(MUST_BIND.length) : []));
  const unbound = required.find((name) => !bound.includes(name));
  if (unbound)
    return `must not let a model choose ${JSON.stringify(unbound)}. List it as { tool, bind: { ${unbound}: KEY } }.`;
  const named = [...bound, ...editable];
  const json = named.length > 0 && input && jsonFormOf(input);
  const declared = json && declaredArguments(json);
  const stray = declared ? named.find((name) => !declared.has(name)) : undefined;
  return stray !== undefined && `has ${JSON.stringify(stray)} in bind or editable, but the tool has no such argument.`;
}

/** The keys that these tools' arguments are bound to. */
export function boundReads(slots: readonly Slot[]): "read"[] {
  return [...new Set(slots.flatMap(({ bind }) => bind.map(({ reference }) => reference as "read")))];
}

function narrowed(tool: Selector | Capability, ceiling: RiskClass | undefined): ContractSpec {
  // Held to its own risk, so that a riskier tool which is registered under the same id cannot stand in for it.
  if ("risk" in tool) return { maxRiskClass: ceiling && compareRisk(ceiling, tool.risk) < 0 ? ceiling : tool.risk };
  return ceiling === "read-only" ? { sideEffectClass: "context", idempotency: "replay-safe" } : {};
}

export function mayNeedApproval({ approve, contract }: Slot, approveAbove: RiskClass): boolean {
  if (approve !== undefined) return approve !== false;
  return compareRisk(contract.maxRiskClass ?? "destructive", approveAbove) > 0;
}

const NAME_LENGTH = 64;

/** A name that model providers accept and that is not yet `taken`, to which it is added. */
export function claimName(wanted: string, taken: Set<string>): string {
  const plain = String(wanted).replace(/[^\w-]/gu, "_") || "tool";
  let name = plain.slice(0, NAME_LENGTH);
  for (let number = 2; taken.has(name); number++) {
    name = `${plain.slice(0, NAME_LENGTH - `_${number}`.length)}_${number}`;
  }
  taken.add(name);
  return name;
}
