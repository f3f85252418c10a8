// Seals a random graph with just the waivers that `seal` asks for. Whatever is left, it claims to be out of reach.
import { createRegistry, seal, untrustedReport } from "pactgraph";
import { js, type Loose } from "../../plain.ts";
import { RandomGraph, type Role, type Setting, type Waiver } from "./graphs.ts";

export type Subject = ReturnType<typeof sealWithWaivers>;

export function sealWithWaivers(seed: number, setting: Setting, role: Role) {
  const draft = new RandomGraph(seed, setting, role, (_, widest) => widest);
  const lax = seal(draft.root);
  const report = untrustedReport(lax, { registry: createRegistry(draft.capabilities) });
  // To `seal`, a selector may stand for any tool.
  const unplaced = draft.kinds.has("selector") ? untrustedReport(lax) : undefined;
  const waivers = new Map<string, Waiver>();
  for (const { node, reads, route, results, checkedInRun } of [report, unplaced].flatMap((one) => one?.effects ?? [])) {
    const [known, isCleared] = [waivers.get(node), draft.cleared.includes(node)];
    const waiver = {
      keys: isCleared ? [] : [...new Set([...(known?.keys ?? []), ...Object.keys(reads)])],
      route: !isCleared && (known?.route || route.length > 0),
      results: known?.results || results !== undefined,
    };
    if (!checkedInRun && (waiver.keys.length > 0 || waiver.route || waiver.results)) waivers.set(node, waiver);
  }
  const made = new RandomGraph(seed, setting, role, (path) => waivers.get(path));
  return {
    setting,
    made,
    waivers,
    report,
    sealed: js.seal(made.root) as Loose,
    registry: createRegistry(made.capabilities),
  };
}
