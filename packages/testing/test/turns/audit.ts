// Holds the bank's books against what a stopped turn has on record. Each gives its problems.
import { createRegistry, type JournalRecord, type Message, readRun, resume } from "pactgraph";
import { hasCode } from "pactgraph/authoring";
import { journalRuns } from "pactgraph/runs";
import type { Machine } from "../../src/crash/machine.ts";
import { type CrashScenario, RUN_ID } from "../../src/crash/trial.ts";
import type { Payment } from "./bank.ts";

/** The idempotency keys of the visits that are on record as finished. Some of them were then undone. */
function finishedKeys(records: readonly JournalRecord[]): Set<string | undefined> {
  const finished = new Set<string | undefined>();
  const open = new Map<string | undefined, string>();
  for (const record of records) {
    if (record.type === "intended") open.set(record.node, record.idempotencyKey);
    if (record.type === "finished") finished.add(open.get(record.node));
  }
  return finished;
}

/** An agent pays each order once, over both turns. A node pays again only after a refund. */
export function auditRepeats(payments: readonly Payment[]): string[] {
  return payments
    .filter(({ order, refunded }, at) => !refunded && payments.slice(at + 1).some((later) => later.order === order))
    .map(({ order }) => `${order} was paid twice`);
}

export function auditIds(chat: readonly Message[]): string[] {
  const ids = chat.flatMap(({ toolCalls = [] }) => toolCalls.map(({ id }) => id));
  return ids.filter((id, at) => ids.indexOf(id) < at).map((id) => `the thread has the call ${id} twice`);
}

/**
 * Each payment of the turn's nodes must have finished, or be in doubt or still owed. A final cancel of a copy turns what
 * is owed into doubts, and those are what the records must then show. A run that has completed owes nothing: its error
 * routes were given the failures.
 */
export async function auditAccounts(
  payments: readonly Payment[],
  machine: Machine,
  { graph, registry = createRegistry([]) }: CrashScenario,
): Promise<string[]> {
  const finished = finishedKeys(machine.records);
  const open = new Set(payments.filter(({ key }) => !finished.has(key)));
  if (open.size === 0) return [];
  const journal = await machine.copy();
  await journalRuns(journal).cancel(RUN_ID, { final: true });
  for (let resolutions = {}; ; ) {
    const run = await resume(graph, { journal, runId: RUN_ID, registry, resolutions }).catch((error) =>
      hasCode(error, "run_ended") ? undefined : Promise.reject(error),
    );
    if (run?.status === "completed") return [];
    const doubts = (await readRun(journal, RUN_ID)).waiting.filter((item) => item.kind === "in-doubt");
    for (const payment of open) if (doubts.some((doubt) => doubt.idempotencyKey === payment.key)) open.delete(payment);
    if (doubts.length === 0) return [...open].map(({ order }) => `the payment of ${order} has left no trace`);
    resolutions = Object.fromEntries(doubts.map(({ id }) => [id, { action: "fail" }]));
  }
}
