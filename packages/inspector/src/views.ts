// A stored run, cut down to what one part of the page shows.
import { type Entry, type Envelope, PactError, type RunSummary, type StoredRun } from "pactgraph";
import type { NodeView, Problem, RunView, StateView, WaitingList, WaitingView } from "./api.ts";
import { kindOf, nodeAt, progressOf } from "./diagram.ts";
import { clip, exactJson, showEntry } from "./shown.ts";

const MOST_WAITING = 25;

function summaryOf({ runId, graph, labels, status, createdAt, updatedAt, length }: RunSummary): RunSummary {
  return { runId, graph, labels, status, createdAt, updatedAt, length };
}

export function problemOf(error: unknown): Problem {
  if (error instanceof PactError) return { code: error.code, message: error.message };
  return { code: "request_failed", message: String(error) };
}

export function waitingOf(stored: StoredRun): WaitingList {
  const run = summaryOf(stored);
  const items = stored.waiting.slice(0, MOST_WAITING).map((item): WaitingView => {
    const node = nodeAt(stored.plan, item.node);
    if (item.kind === "question") {
      const schema = node?.type === "visit" ? node.answerSchema : undefined;
      return { ...item, prompt: clip(item.prompt), run, schema };
    }
    const cause = { code: item.cause.code, message: clip(item.cause.message) };
    return { ...item, cause, run, outcomes: node?.outcomes ?? [], writes: node?.writes ?? [] };
  });
  return { items, omitted: stored.waiting.length - items.length };
}

export function overviewOf(run: StoredRun): RunView {
  const { fingerprint, usage, outcome, error, current } = run;
  return {
    ...summaryOf(run),
    fingerprint,
    steps: run.steps.length,
    usage,
    outcome,
    error: error && { code: error.code, message: clip(error.message) },
    parent: run.incidents.findLast((incident) => incident.type === "forked")?.parent,
    at: current.filter((path, index) => !current[index + 1]?.startsWith(`${path}/`)).slice(0, 3),
    waiting: waitingOf(run),
    progress: progressOf(run),
  };
}

export function nodeOf({ plan, steps, capabilities }: StoredRun, given: string): NodeView {
  const node = nodeAt(plan, given);
  if (node === undefined) {
    throw new PactError("request_invalid", `The run's present graph has no node ${JSON.stringify(given)}.`);
  }
  const { path, reads, writes, outcomes } = node;
  const usage = { inputTokens: 0, outputTokens: 0 };
  let visits = 0;
  for (const step of steps) {
    const at = nodeAt(plan, step.node);
    if (at === node) visits++;
    if (at !== node && !at?.path.startsWith(`${path}/`)) continue;
    usage.inputTokens += step.usage?.inputTokens ?? 0;
    usage.outputTokens += step.usage?.outputTokens ?? 0;
  }
  const chosen = capabilities.flatMap((choice) => (choice.node === path ? choice.selected : []));
  const code =
    node.type === "visit"
      ? { origin: node.origin, contract: node.contract, attempts: node.attempts, timeoutMs: node.timeoutMs }
      : undefined;
  return { path, kind: kindOf(node), reads, writes, outcomes, visits, usage, chosen, code };
}

export function stateOf({ plan }: StoredRun, envelope: Envelope): StateView {
  return {
    entries: envelope.keys().map((key) => {
      const entry = envelope.get(key) as Entry;
      return { ...showEntry(key, entry), json: exactJson(entry.value) };
    }),
    editable: plan.keys.filter(({ origins }) => origins?.includes("input") ?? true).map(({ name }) => name),
  };
}
