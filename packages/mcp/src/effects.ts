import type { ToolAnnotations } from "@modelcontextprotocol/client";
import type { EffectClass } from "pactgraph";

/** What calling a tool does, as for `defineTool`. */
export interface StatedEffects {
  effects: readonly EffectClass[];
  /** True where a repeated call does no further harm. Default false. */
  idempotent?: boolean;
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
