// What a run waits for, and the commands that continue it.
import type { GraphPlan, RunStatus, Waiting } from "pactgraph";
import { choicesOf, hintOf, nodeAt, shapeOf } from "./answers.ts";
import type { DriveFlags } from "./flags.ts";
import { commandLine } from "./terminal/command-line.ts";
import { explained, indented, quoted } from "./terminal/text.ts";

const LISTED_CHOICES = 6;

interface Standing {
  runId: string;
  status: RunStatus;
  plan: GraphPlan;
  waiting: readonly Waiting[];
}

interface Continuation {
  commands: string[];
  lines: string[];
}

export function describeWaiting(item: Waiting): string[] {
  if (item.kind === "question") return [`Question ${item.id} from ${item.node}:`, ...quoted(item.prompt)];
  return [
    `In doubt ${item.id}: the effect of ${item.node} may or may not have happened.`,
    ...indented([...explained(item.cause), `Idempotency key: ${item.idempotencyKey}`]),
  ];
}

export function continuation({ runId, status, plan, waiting }: Standing, flags: Partial<DriveFlags>): Continuation {
  // The journal keeps none of these, so the next command needs them again.
  const carried = { db: flags.db, module: flags.module, "max-steps": flags.maxSteps };
  if (status === "completed" || (status === "running" && waiting.length === 0)) return { commands: [], lines: [] };
  if (waiting.length === 0) {
    const command = commandLine("resume", [runId], carried);
    return { commands: [command], lines: ["", "To go on from the last step:", `  ${command}`] };
  }
  const parts = waiting.map((item) => {
    const { name, values, lead } = waysOn(item, plan);
    const commands = values.map((value) => {
      const result = item.kind === "in-doubt" && value === "complete" && resultFlags(plan, item.node);
      return commandLine(name, [runId, item.id, value], { ...result, ...carried });
    });
    return { commands, lines: ["", ...describeWaiting(item), lead, ...indented(commands)] };
  });
  return { commands: parts.flatMap(({ commands }) => commands), lines: parts.flatMap(({ lines }) => lines) };
}

/** Blanks for what the node would have handed back, where it has promised anything. */
function resultFlags(plan: GraphPlan, path: string): { outcome: string | undefined; writes: string | undefined } {
  const { outcomes = [], writes = [] } = nodeAt(plan, path) ?? {};
  const blanks = writes.filter(({ optional }) => !optional).map(({ key }) => `${JSON.stringify(key)}: VALUE`);
  return {
    outcome: outcomes.length > 1 ? "OUTCOME" : undefined,
    writes: blanks.length > 0 ? `{${blanks.join(", ")}}` : undefined,
  };
}

function waysOn(item: Waiting, plan: GraphPlan): { name: string; values: string[]; lead: string } {
  if (item.kind === "in-doubt") {
    const lead = "Find out which. Then record it as done (filling in any VALUE or OUTCOME), run it again, or fail it:";
    return { name: "resolve", values: ["complete", "retry", "fail"], lead };
  }
  const shape = shapeOf(plan, item);
  const choices = choicesOf(shape);
  return choices && choices.length <= LISTED_CHOICES
    ? { name: "answer", values: choices, lead: "To answer, run one of:" }
    : { name: "answer", values: ["VALUE"], lead: `To answer, run this with ${hintOf(shape)} for VALUE:` };
}
