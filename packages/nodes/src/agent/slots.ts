// An agent's tools as its graph holds them: one node each, under that tool's own contract.
import { type Capability, type ContractSpec, compareRisk, type RiskClass, type Selector, type Tool } from "pactgraph";

export type Bounds = Pick<ContractSpec, "maxRiskClass" | "requiredTrustClass">;

export interface Slot {
  /** The name of the node that makes the call. */
  readonly node: string;
  readonly label: string;
  readonly selector: Selector<Tool<unknown, unknown>>;
  readonly contract: ContractSpec;
}

export function slotsFor(tools: readonly Selector[], bounds: Bounds): Slot[] {
  const taken = new Set<string>();
  return tools.map((tool) => {
    const label = tool.name ?? tool.id ?? String(tool.tags);
    const selector = { ...tool, optional: true } as Slot["selector"];
    const contract = { ...bounds, ...narrowed(tool, bounds.maxRiskClass), requiredCapabilities: [selector] };
    return { node: `tool:${claimName(label, taken)}`, label, selector, contract };
  });
}

function narrowed(tool: Selector | Capability, ceiling: RiskClass | undefined): ContractSpec {
  // Held to its own risk, so that a riskier tool which is registered under the same id cannot stand in for it.
  if ("risk" in tool) return { maxRiskClass: ceiling && compareRisk(ceiling, tool.risk) < 0 ? ceiling : tool.risk };
  return ceiling === "read-only" ? { sideEffectClass: "context", idempotency: "replay-safe" } : {};
}

export function mayExceed({ contract: { maxRiskClass = "destructive" } }: Slot, risk: RiskClass): boolean {
  return compareRisk(maxRiskClass, risk) > 0;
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
