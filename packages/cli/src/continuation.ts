// What a run waits for, and the commands that continue it.
import type { GraphPlan, InDoubt, Pending, StoredRun, Waiting } from "pactgraph";
import { isHeldBack, nodeAt } from "pactgraph/explain";
import { answerSchemaAt, choicesOf, hintOf, payloadSchemaOf } from "./answers.ts";
import type { DriveFlags } from "./flags.ts";
import { commandLine } from "./terminal/command-line.ts";
import { explained, indented, preview, quoted, time } from "./terminal/text.ts";

const LISTED_CHOICES = 6;

type RunAtRest = Pick<StoredRun, "runId" | "accepts" | "plan" | "waiting"> & { pending?: readonly Pending[] };

interface Continuation {
  commands: string[];
  lines: string[];
}

export function describeWaiting(item: Waiting): string[] {
  if (item.kind === "question") return [`Question ${item.id} from ${item.node}${until(item)}:`, ...quoted(item.prompt)];
  if (isHeldBack(item.cause)) {
    const situation =
      item.cause.code === "held_in_copy"
        ? `this run is a copy, and has not started ${item.node}. A copy made with --live does not ask.`
        : `untrusted content has reached ${item.node}, so it has not started.`;
    return [`Held back ${item.id}: ${situation}`, ...indented(explained(item.cause))];
  }
  return [
    `In doubt ${item.id}: the effect of ${item.node} may or may not have happened.`,
    ...indented([...explained(item.cause), ...keysOf(item)]),
  ];
}

function describePending(item: Pending): string {
  if (item.kind === "timer") return `Timer of ${item.node}, due ${time(Number(item.dueAt))}`;
  return item.kind === "topic" ? `Topic ${item.topic}, awaited by ${item.node}${until(item)}` : `Queued${until(item)}`;
}

function until({ dueAt }: { dueAt?: Date }): string {
  return dueAt ? `, until ${time(Number(dueAt))}` : "";
}

/** What to look for in the outside system. The node's own key never reaches a tool. */
function keysOf({ calls, idempotencyKey }: InDoubt): string[] {
  if (calls.length === 0) return [`Idempotency key: ${idempotencyKey}`];
  return [
    ...calls.flatMap((call) => [
      `Call of ${call.capability}`,
      ...indented([
        `Idempotency key: ${call.idempotencyKey}`,
        `Arguments: ${call.args === undefined ? "none recorded" : preview(call.args)}`,
      ]),
    ]),
    `The node's own key, which no tool was given: ${idempotencyKey}`,
  ];
}

/** It offers only the commands that the run accepts. */
export function continuation(run: RunAtRest, flags: Partial<DriveFlags>): Continuation {
  const { runId, accepts, plan, waiting, pending = [] } = run;
  const place = { db: flags.db, schema: flags.schema, module: flags.module };
  const canDecide = ({ kind }: Waiting): boolean => accepts.includes(kind === "question" ? "answer" : "resolve");
  const parts = waiting.map((item) => {
    if (!canDecide(item)) return { commands: [], lines: ["", ...describeWaiting(item)] };
    const { name, values, lead } = waysOn(item, plan);
    const commands = values.map((value) => {
      const result = item.kind === "in-doubt" && value === "complete" && resultFlags(plan, item.node);
      return commandLine(name, [runId, item.id, value], { ...result, ...place });
    });
    return { commands, lines: ["", ...describeWaiting(item), lead, ...indented(commands)] };
  });
  if (pending.length > 0) parts.push({ commands: [], lines: ["", ...pending.map(describePending)] });
  const topics = accepts.includes("send") ? pending.flatMap((item) => (item.kind === "topic" ? item.topic : [])) : [];
  for (const topic of new Set(topics)) {
    const lead = `To send on ${topic}, run this with ${hintOf(payloadSchemaOf(plan, topic))} for VALUE:`;
    parts.push(offering(lead, commandLine("send", [runId, topic, "VALUE"], place)));
  }
  if (accepts.includes("resume") && (waiting.length === 0 || pending.length > 0 || !waiting.every(canDecide))) {
    const lead = pending.length > 0 ? "To take what was sent, and wake what is due:" : "To go on from the last step:";
    parts.push(offering(lead, commandLine("resume", [runId], place)));
  }
  return { commands: parts.flatMap(({ commands }) => commands), lines: parts.flatMap(({ lines }) => lines) };
}

export function offering(lead: string, command: string): Continuation {
  return { commands: [command], lines: ["", lead, `  ${command}`] };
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
    const lead = isHeldBack(item.cause)
      ? "Skip it with a result of your own (filling in any VALUE or OUTCOME), run it, or fail it:"
      : "Find out which. Then record it as done (filling in any VALUE or OUTCOME), run it again, or fail it:";
    return { name: "resolve", values: ["complete", "retry", "fail"], lead };
  }
  const shape = answerSchemaAt(plan, item.node);
  const choices = choicesOf(shape);
  return choices && choices.length <= LISTED_CHOICES
    ? { name: "answer", values: choices, lead: "To answer, run one of:" }
    : { name: "answer", values: ["VALUE"], lead: `To answer, run this with ${hintOf(shape)} for VALUE:` };
}
