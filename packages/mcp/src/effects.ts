import type { ToolAnnotations } from "@modelcontextprotocol/client";
import type { EffectClass } from "pactgraph";

/** What calling a tool does, as for `defineTool`. */
export interface StatedEffects {
  effects: readonly EffectClass[];
  /** True where a repeated call does no further harm. Default false. */
  idempotent?: boolean;
  /** True if no outsider can shape its results. A server cannot claim this for itself. */
  trustedResult?: boolean;
  /** True if a reply with `isError` always means that nothing happened. Default false. */
  definiteErrors?: boolean;
}

/**
 * An absent hint takes the protocol's default, which is the cautious one. `destructiveHint` plays no part:
 * a change that only adds is still a change, and no effect class is milder for it.
 */
export function effectsOf(hints: ToolAnnotations = {}): StatedEffects {
  const { readOnlyHint = false, idempotentHint = false, openWorldHint = true } = hints;
  const reach: EffectClass[] = openWorldHint ? ["network-egress"] : [];
  if (readOnlyHint) return { effects: reach, idempotent: true };
  return { effects: ["external-state-change", ...reach], idempotent: idempotentHint };
}

/** Whether a tool that does `actual` keeps to what was `agreed`. */
export function isWithin(actual: StatedEffects, agreed: StatedEffects): boolean {
  if (agreed.idempotent && !actual.idempotent) return false;
  return actual.effects.every((effect) => agreed.effects.includes(effect));
}
