import type { Registry } from "../capability/registry.ts";
import { allNodes } from "../graph/plan.ts";
import type { Sealed } from "../graph/seal.ts";
import { hasModel } from "../graph/untrusted/facts.ts";
import { noteworthySources } from "../graph/untrusted/noteworthy.ts";
import { untrustedReport } from "../graph/untrusted/report.ts";
import { howToTrust } from "../graph/untrusted/trusting.ts";

/**
 * The sources of untrusted content that a reviewer of the graph should know of, each with the way to trust it.
 *
 * @example
 * for (const { source, advice } of untrustedSources(sealed, registry)) console.log(source, advice);
 */
export function untrustedSources(sealed: Sealed, registry: Registry): { source: string; advice: string }[] {
  const report = untrustedReport(sealed, { registry });
  if (report === undefined) return [];
  // Only a run knows which tools a model is offered, so each one in the registry counts.
  const offered = report.effects.length > 0 && allNodes(sealed.plan).some(hasModel) ? registry.capabilities : [];
  const descriptions = offered.flatMap(({ id, untrustedDescription }) =>
    untrustedDescription ? `description:${id}` : [],
  );
  return [...noteworthySources(sealed.plan, report), ...descriptions].map((source) => ({
    source,
    advice: howToTrust(source),
  }));
}
