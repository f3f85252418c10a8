// A run's questions and doubts, with all that a person needs to decide them.

import type { Incident, InDoubt, Question, RunSummary, StoredRun } from "pactgraph";
import { isPlainObject } from "pactgraph/authoring";
import { choicesIn, hasFailed, isHeldBack, nodeAt, type Trace } from "pactgraph/explain";
import type { DoubtView, Fate, QuestionView, WaitingList, WaitingView } from "../api.ts";
import type { Field } from "../forms/field.ts";
import { choiceOf, type FormSchema, labelOf, makeField, optional } from "../forms/make.ts";
import { brief, clip, textOf } from "../show/text.ts";
import { showError, showFields } from "../show/values.ts";

const MOST_WAITING = 25;
const MOST_BUTTONS = 8;
/** How an agent words an approval: the tool, its risk, and its arguments as indented JSON. */
const APPROVAL = /^Allow (".*") \(risk: ([\w-]+)\) with these arguments\?\n([{[]\n[\s\S]*?\n[}\]]|.*)([\s\S]*)$/;

export function summaryOf(run: RunSummary): RunSummary {
  const { runId, graph, labels, status, createdAt, updatedAt, length, thread } = run;
  return { runId, graph, labels, status, createdAt, updatedAt, length, ...(thread !== undefined && { thread }) };
}

/** Nothing in it is cut short: a person decides on all of it. */
export function waitingOf(stored: StoredRun, { current }: Trace): WaitingList {
  const run = summaryOf(stored);
  const rounds = new Map(current.map(({ node, round }) => [node, round]));
  const items = stored.waiting.slice(0, MOST_WAITING).map((item): WaitingView => {
    const common = { id: item.id, node: item.node, run, round: rounds.get(item.node) ?? 1 };
    return { ...common, ...(item.kind === "question" ? questionOf(stored, item) : doubtOf(stored, item)) };
  });
  return { items, omitted: stored.waiting.length - items.length };
}

type Own<View> = Omit<View, "id" | "node" | "run" | "round">;

function questionOf(run: StoredRun, question: Question): Own<QuestionView> {
  const { kind, prompt, askedAt, dueAt, data } = question;
  const node = nodeAt(run.plan, question.node);
  const schema = node?.type === "visit" ? node.answerSchema : undefined;
  const clears = (question.clears ?? []).map(({ outcome, node, sources, route }) => ({
    outcome,
    node,
    sources: [...new Set([...Object.values(sources).flat(), ...route])],
  }));
  const common = { kind, prompt, askedAt: askedAt.toJSON(), dueAt: dueAt?.toJSON(), schema, clears };
  const call = callIn(run, question);
  if (call === undefined) return { ...common, facts: showFields(data, "data", Infinity), ...controlsOf(schema) };
  const approval = { ...call, args: showFields(call.args, "arguments", Infinity) };
  return { ...common, facts: [], choices: [], form: editsOf(schema, call.args), approval };
}

function controlsOf(schema: FormSchema = {}): Pick<QuestionView, "choices" | "form"> {
  const { choices, others } = choicesIn(schema);
  if (choices.length === 0 || choices.length > MOST_BUTTONS) return { choices: [], form: makeField(schema) };
  const isListed = choices.includes(schema.default);
  const rest = { anyOf: others, ...("default" in schema && !isListed && { default: schema.default }) };
  return { choices: choices.map(choiceOf), form: others.length > 0 ? makeField(rest, undefined, schema) : undefined };
}

/** The call that an agent asks about. It is read from the prompt, which every release has stored. */
export function callIn(
  { plan }: StoredRun,
  { node, prompt, data }: Question,
): { tool: string; risk: string; args: unknown; note: string } | undefined {
  const [, id, risk, args, note] = APPROVAL.exec(prompt) ?? [];
  if (note === undefined || !nodeAt(plan, node)?.reads.some(({ key }) => key === "toolCall")) return undefined;
  try {
    const tool = isPlainObject(data) && typeof data.tool === "string" ? data.tool : JSON.parse(id as string);
    return { tool, risk: risk as string, args: JSON.parse(args as string), note: note.trim() };
  } catch {
    return undefined;
  }
}

/** An argument that the call has cannot be left out, since an answer can only lay values over it. */
function editsOf(schema: FormSchema | undefined, args: unknown): Field | undefined {
  const parts = Object.entries(schema?.properties?.args?.properties ?? {}).map(([name, part]) => {
    if (isPlainObject(args) && Object.hasOwn(args, name)) {
      return { name, field: makeField(part, { value: args[name] }, schema) };
    }
    const { default: _, ...plain } = part;
    return { name, field: optional(makeField(plain, undefined, schema), false) };
  });
  return parts.length > 0 ? { kind: "object", parts } : undefined;
}

function doubtOf({ plan, incidents }: StoredRun, doubt: InDoubt): Own<DoubtView> {
  const { kind, idempotencyKey } = doubt;
  const { outcomes = [], writes = [] } = nodeAt(plan, doubt.node) ?? {};
  const calls = doubt.calls.map((call) => ({ ...call, args: textOf(call.args) }));
  const error = (hasFailed(doubt) && firstCause(incidents, doubt.node)) || doubt.cause;
  // The message may list the values that the node would run with, so it stays whole.
  const cause = { ...showError(error), message: error.message };
  const known = { hasFailed: hasFailed(doubt), isHeldBack: !hasFailed(doubt) && isHeldBack(error) };
  return { kind, idempotencyKey, cause, ...known, calls, outcomes, writes };
}

/** Giving up again and again wraps the cause in more words each time. */
function firstCause(incidents: readonly Incident[], node: string): InDoubt["cause"] | undefined {
  const own = incidents.filter((incident) => "node" in incident && incident.node === node);
  const last = own.findLast((incident) => incident.type !== "resolved" || incident.action !== "fail");
  return last?.type === "doubted" || last?.type === "failed" ? last.error : undefined;
}

const RESOLVED = { complete: "Recorded as complete", retry: "Run again", fail: "Given up" };

export function fateOf({ incidents, waiting, phase }: StoredRun, id: string): Fate {
  const decision = incidents.find((incident): incident is Decided => "id" in incident && incident.id === id);
  if (decision) return { settled: wordDecision(decision) };
  if (waiting.some((item) => item.id === id)) return {};
  const cancel = incidents.findLast((incident) => incident.type === "cancelled" && incident.final);
  // The run may have yet to take the cancel from its mail.
  if (cancel || phase === "undoing")
    return { settled: `Its run was cancelled${cancel?.by === undefined ? "" : ` by ${cancel.by}`}` };
  return { settled: "It expired or was withdrawn, with no decision" };
}

type Decided = Extract<Incident, { id: string }>;

/** Who settled it, and how. */
function wordDecision(decision: Decided): string {
  const by = decision.by === undefined ? "" : ` by ${decision.by}`;
  if (decision.type === "resolved") return `${RESOLVED[decision.action]}${by}`;
  const { value, prompt } = decision;
  const { approved, args } = isPlainObject(value) ? value : { approved: value, args: undefined };
  if (APPROVAL.test(prompt) && typeof approved === "boolean") {
    return `${approved ? "Approved" : "Denied"}${by}${args ? `, with ${brief(args)}` : ""}`;
  }
  const isPlain = ["boolean", "string", "number"].includes(typeof value);
  return `Answered${by}: ${isPlain ? clip(labelOf(value), 60) : brief(value)}`;
}
