import type { Command } from "commander";
import { memoryJournal, type NodePlan, preflight, type UntrustedReport, untrustedReport, type Waiver } from "pactgraph";
import { allNodes, untrustedSources } from "pactgraph/explain";
import { loadModule } from "../module.ts";
import { EXIT, report } from "../terminal/output.ts";
import { count, explained, table } from "../terminal/text.ts";

const SETTINGS = {
  default: "Setting: default. Outside content is untrusted once a model has read it.",
  strict: "Setting: strict. Outside content is untrusted from where it comes in.",
};

type Sources = ReturnType<typeof untrustedSources>;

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
  const journal = { ...memoryJournal(), durable: true };
  const { ok, issues, placements, waivers } = preflight(graph, { registry, journal });
  const untrusted = untrustedReport(graph, { registry });
  const sources = untrustedSources(graph, registry);
  const setting = plan.flow?.setting ?? "default";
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
  const facts = { graph: plan.graph, fingerprint, input: plan.reads, output: plan.writes };
  report({
    json: {
      ok,
      ...facts,
      nodes,
      placements,
      waivers,
      untrusted: untrusted && { setting, sources, ...untrusted },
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
      ...(untrusted && (sources.length > 0 || setting === "strict")
        ? [SETTINGS[setting], "", ...sourceLines(sources), ...effectLines(untrusted, waivers, sources)]
        : []),
      ...waiverLines(waivers),
      ...issues.flatMap(({ code, message, blocking }) =>
        explained({ code: `${blocking ? "error" : "warning"} ${code}`, message }),
      ),
      ok ? `${count(nodes.length, "node")}, ready to run.` : "The graph cannot run.",
    ],
    exitCode: ok ? EXIT.completed : EXIT.refused,
  });
}

/** A table and the empty line after it. Without rows, it gives the lines for `none`. */
function section(heads: string[], rows: string[][], ...none: string[]): string[] {
  const lines = rows.length > 0 ? table([heads, ...rows]) : none;
  return lines.length > 0 ? [...lines, ""] : [];
}

function sourceLines(sources: Sources): string[] {
  const rows = sources.map(({ source, advice }) => [source, advice]);
  return section(["UNTRUSTED SOURCE", "TO TRUST IT"], rows, "The graph has no untrusted sources.");
}

function effectLines({ effects }: UntrustedReport, waivers: readonly Waiver[], sources: Sources): string[] {
  const waived = new Set(waivers.map(({ node }) => node));
  const hasDescriptions = sources.some(({ source }) => source.startsWith("description:"));
  const rows = effects.flatMap(({ node, reads, route, results, clearedBy, checkedInRun }) => {
    const reaching = Object.entries(reads).map(([key, from]) => `${key} from ${from.join(", ")}`);
    if (route.length > 0) reaching.push(`its route from ${route.join(", ")}`);
    if (results) reaching.push(`its own results from ${results.join(", ")}`);
    if (hasDescriptions && checkedInRun) reaching.push("any untrusted description that its model is offered");
    const guards = [
      clearedBy.length > 0 && `cleared by ${clearedBy.join(", ")}`,
      checkedInRun && "checked as it runs",
      waived.has(node) && "waived",
    ];
    const [first = "nothing untrusted", ...others] = reaching;
    return [[node, first, guards.filter(Boolean).join("; ") || "-"], ...others.map((other) => ["", other, ""])];
  });
  return section(["EFFECT", "REACHED BY", "GUARD"], rows, "The graph has no effects.");
}

function waiverLines(waivers: readonly Waiver[]): string[] {
  const word = (flag: unknown): string => (flag ? "yes" : "no");
  const rows = waivers.map(({ node, keys, route, results }) => [
    node,
    keys.join(", ") || "-",
    word(route),
    word(results),
  ]);
  return section(["WAIVER", "KEYS", "ROUTE", "RESULTS"], rows);
}

function keys(uses: NodePlan["reads"]): string {
  return uses.map(({ key, optional }) => (optional ? `${key}?` : key)).join(", ") || "-";
}
