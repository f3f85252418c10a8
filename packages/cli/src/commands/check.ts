import type { Command } from "commander";
import { memoryJournal, type NodePlan, preflight, type UntrustedReport, untrustedReport, type Waiver } from "pactgraph";
import { allNodes } from "pactgraph/internal/operator";
import { loadModule } from "../module.ts";
import { EXIT, report } from "../terminal/output.ts";
import { count, explained, table } from "../terminal/text.ts";

export function addCheck(program: Command): void {
  program
    .command("check")
    .description("seal and preflight a graph, and list its contracts")
    .argument("<module>", "a .ts or .js graph module")
    .action(check);
}

async function check(path: string): Promise<void> {
  const { graph, registry } = await loadModule(path);
  const { plan, fingerprint } = graph;
  // `run` always has a durable journal. Preflight asks no more of it than that, so none is opened.
  const { ok, issues, placements, waivers } = preflight(graph, {
    registry,
    journal: { ...memoryJournal(), durable: true },
  });
  const untrusted = untrustedReport(graph, { registry });
  const uses = new Map<string, string[]>();
  for (const { node, selected } of placements) uses.set(node, [...(uses.get(node) ?? []), selected]);
  const visits = allNodes(plan).filter((node) => node.type === "visit");
  const nodes = visits.map(({ path: node, kind, contract, outcomes }) => ({ node, kind, contract, outcomes }));
  const rows = visits.map(({ path, kind, reads, writes, contract }) => [
    path,
    kind,
    keys(reads),
    keys(writes),
    contract.sideEffectClass,
    contract.idempotency,
    contract.checkpointPolicy,
    uses.get(path)?.join(", ") ?? "-",
  ]);
  report({
    json: {
      ok,
      graph: plan.graph,
      fingerprint,
      input: plan.reads,
      output: plan.writes,
      nodes,
      placements,
      waivers,
      untrusted,
      issues,
    },
    lines: [
      `Graph ${plan.graph}`,
      ...table([
        ["Input", keys(plan.reads)],
        ["Output", keys(plan.writes)],
      ]),
      "",
      ...table([["NODE", "KIND", "READS", "WRITES", "EFFECT", "IDEMPOTENCY", "CHECKPOINT", "USES"], ...rows]),
      "",
      ...(untrusted ? flowLines(untrusted, waivers) : []),
      ...waiverLines(waivers, untrusted !== undefined),
      ...issues.flatMap(({ code, message, blocking }) =>
        explained({ code: `${blocking ? "error" : "warning"} ${code}`, message }),
      ),
      ok ? `${count(nodes.length, "node")}, ready to run.` : "The graph cannot run.",
    ],
    exitCode: ok ? EXIT.completed : EXIT.refused,
  });
}

function flowLines({ nodes, effects }: UntrustedReport, waivers: readonly Waiver[]): string[] {
  const waived = new Set(waivers.map(({ node }) => node));
  const sources = [...new Set(nodes.flatMap(({ sources }) => sources))].sort();
  const rows = effects.flatMap(({ node, reads, route, clearedBy, checkedInRun }) => {
    const reaching = Object.entries(reads).map(([key, from]) => `${key} from ${from.join(", ")}`);
    if (route.length > 0) reaching.push(`its route from ${route.join(", ")}`);
    const guards = [
      clearedBy.length > 0 && `cleared by ${clearedBy.join(", ")}`,
      checkedInRun && "checked as it runs",
      waived.has(node) && "waived",
    ];
    const [first = "nothing untrusted", ...others] = reaching;
    return [[node, first, guards.filter(Boolean).join("; ") || "-"], ...others.map((other) => ["", other, ""])];
  });
  return [
    ...table([["Untrusted sources", sources.join(", ") || "none"]]),
    "",
    ...(rows.length > 0 ? table([["EFFECT", "REACHED BY", "GUARD"], ...rows]) : ["The graph has no effects."]),
    "",
  ];
}

function waiverLines(waivers: readonly Waiver[], isChecked: boolean): string[] {
  if (waivers.length === 0) return [];
  const rows = waivers.map(({ node, keys, route }) => [node, keys.join(", ") || "-", route ? "yes" : "no"]);
  const note = isChecked ? [] : ["These waive nothing, as the graph has no `untrusted` and so is not checked."];
  return [...table([["WAIVER", "KEYS", "ROUTE"], ...rows]), ...note, ""];
}

function keys(uses: NodePlan["reads"]): string {
  return uses.map(({ key, optional }) => (optional ? `${key}?` : key)).join(", ") || "-";
}
