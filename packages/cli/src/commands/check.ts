import type { Command } from "commander";
import { memoryJournal, type NodePlan, preflight } from "pactgraph";
import { nodesOf } from "../answers.ts";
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
  const { ok, issues, placements } = preflight(graph, { registry, journal: { ...memoryJournal(), durable: true } });
  const uses = new Map<string, string[]>();
  for (const { node, selected } of placements) uses.set(node, [...(uses.get(node) ?? []), selected]);
  const visits = nodesOf(plan).filter((node) => node.type === "visit");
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
    json: { ok, graph: plan.graph, fingerprint, input: plan.reads, output: plan.writes, nodes, placements, issues },
    lines: [
      `Graph ${plan.graph}`,
      ...table([
        ["Input", keys(plan.reads)],
        ["Output", keys(plan.writes)],
      ]),
      "",
      ...table([["NODE", "KIND", "READS", "WRITES", "EFFECT", "IDEMPOTENCY", "CHECKPOINT", "USES"], ...rows]),
      "",
      ...issues.flatMap(({ code, message, blocking }) =>
        explained({ code: `${blocking ? "error" : "warning"} ${code}`, message }),
      ),
      ok ? `${count(nodes.length, "node")}, ready to run.` : "The graph cannot run.",
    ],
    exitCode: ok ? EXIT.completed : EXIT.refused,
  });
}

function keys(uses: NodePlan["reads"]): string {
  return uses.map(({ key, optional }) => (optional ? `${key}?` : key)).join(", ") || "-";
}
