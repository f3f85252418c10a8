export const EFFECT_CLASSES = [
  "context-insertion",
  "session-creation",
  "process-spawn",
  "network-egress",
  "credential-use",
  "filesystem-mutation",
  "external-state-change",
] as const;

export const RISK_CLASSES = [
  "read-only",
  "sessioned",
  "network",
  "execute",
  "credentialed",
  "exfiltration-sensitive",
  "destructive",
] as const;

export const TRUST_CLASSES = [
  "remote-untrusted",
  "local-untrusted",
  "remote-approved",
  "workspace",
  "builtin",
] as const;

/** Something that calling a capability does to the world. */
export type EffectClass = (typeof EFFECT_CLASSES)[number];
/** How much harm a call can do. Lowest first. */
export type RiskClass = (typeof RISK_CLASSES)[number];
/** How far a capability is trusted. Lowest first. */
export type TrustClass = (typeof TRUST_CLASSES)[number];

const RISK_OF_EFFECT: Readonly<Record<EffectClass, RiskClass>> = {
  "context-insertion": "read-only",
  "session-creation": "sessioned",
  "network-egress": "network",
  "process-spawn": "execute",
  "credential-use": "credentialed",
  "filesystem-mutation": "destructive",
  "external-state-change": "destructive",
};

/** The member of `found` that stands last in `order`, or the first of the order when there is none. */
export function worst<T>(order: readonly T[], found: readonly T[]): T {
  return order[found.reduce((highest, member) => Math.max(highest, order.indexOf(member)), 0)] as T;
}

export function riskOf(effects: readonly EffectClass[], location: "local" | "remote"): RiskClass {
  const risks = effects.map((effect) => RISK_OF_EFFECT[effect]);
  if (location === "remote") risks.push("network");
  if (effects.includes("network-egress") && effects.includes("credential-use")) risks.push("exfiltration-sensitive");
  return worst(RISK_CLASSES, risks);
}

/**
 * Negative if `a` is the lower risk, positive if it is the higher, otherwise 0.
 *
 * @example
 * const needsApproval = compareRisk(refund.risk, "network") > 0;
 */
export function compareRisk(a: RiskClass, b: RiskClass): number {
  return RISK_CLASSES.indexOf(a) - RISK_CLASSES.indexOf(b);
}

export function compareTrust(a: TrustClass, b: TrustClass): number {
  return TRUST_CLASSES.indexOf(a) - TRUST_CLASSES.indexOf(b);
}
