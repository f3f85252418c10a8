// A thread as a conversation, turn by turn.
import { isDeepStrictEqual } from "node:util";
import { type Journal, listRuns, type Message, type Page, type RunSummary, readThread } from "pactgraph";
import { ignoring } from "pactgraph/authoring";
import type { ThreadView, TurnView } from "../api.ts";
import type { Reader } from "../reader.ts";
import { conversationOf, isConversation } from "../show/conversation.ts";
import { showFields } from "../show/values.ts";
import { scan } from "./search.ts";
import type { Snapshot } from "./snapshot.ts";

const TURNS = 20;
const MOST_CALLS = 50;

/** What was said in a turn, and before it. */
type Exchange = Pick<TurnView, "conversation" | "calls"> & { before: readonly Message[] };

/** To find one takes a look at the whole conversation, and a turn keeps its snapshot until it changes. */
const exchanges = new WeakMap<Snapshot, Exchange>();

/** The latest turn of each thread, newest first. */
export function listThreads(journal: Journal, text: string, cursor: string | undefined): Promise<Page<RunSummary>> {
  const seen = new Set<string>();
  const wanted = text.trim().toLowerCase();
  return scan(journal, { cursor }, ({ thread }) => {
    if (thread === undefined || seen.has(thread)) return false;
    seen.add(thread);
    return thread.toLowerCase().includes(wanted);
  });
}

export async function threadOf(journal: Journal, reader: Reader, thread: string, cursor?: string): Promise<ThreadView> {
  const { items, next } = await listRuns(journal, { thread, cursor, limit: TURNS });
  const turns: TurnView[] = [];
  let earlier: readonly Message[] = [];
  // Oldest first, since the values that each turn began with are then a small step from those that were just read.
  for (const summary of items.toReversed()) {
    const turn = await turnOf(reader, summary).catch(ignoring("run_not_found"));
    if (turn === undefined) continue;
    if (turns.length === 0) earlier = turn.before;
    turns.push(turn.view);
  }
  // Its values outlive its runs.
  const { values } = turns.length === 0 ? await readThread(journal, thread) : { values: {} };
  if (turns.length === 0) earlier = Object.values(values).find(isConversation) ?? [];
  const others = Object.entries(values).filter(([, value]) => value !== earlier);
  return {
    turns,
    next,
    earlier: next === undefined && earlier.length > 0 ? conversationOf(earlier) : undefined,
    values: showFields(Object.fromEntries(others), ""),
  };
}

async function turnOf(reader: Reader, summary: RunSummary): Promise<{ view: TurnView; before: readonly Message[] }> {
  const snapshot = await reader.snapshotAt(summary);
  const { progress: _, ...run } = await reader.overview(snapshot);
  const exchange = exchanges.get(snapshot) ?? exchangeIn(snapshot);
  exchanges.set(snapshot, exchange);
  const { before, ...shown } = exchange;
  return { before, view: { ...run, ...shown } };
}

function exchangeIn(snapshot: Snapshot): Exchange {
  const { before, after } = messagesOf(snapshot);
  const changed = before.findIndex((message, index) => !isDeepStrictEqual(message, after[index]));
  const { timeline } = snapshot;
  const calls = timeline.rows.filter((row) => timeline.usesModel(row)).slice(0, MOST_CALLS);
  const conversation = conversationOf(after, changed < 0 ? before.length : changed);
  return { before, conversation, calls: calls.map((row) => timeline.view(row)) };
}

/** An agent hands its conversation up only when it is done, so until then the longest is the one inside it. */
function messagesOf({ run, records, trace }: Snapshot): Record<"before" | "after", readonly Message[]> {
  const lasting = run.plan.keys.filter(({ memoryClass }) => memoryClass === "thread").map(({ name }) => name);
  const key = lasting.find((name) => isConversation(run.envelope.get(name)?.value));
  const under = (entries: readonly (readonly [string, { value: unknown }])[] = []): readonly Message[] => {
    const value = entries.find(([name]) => name === key)?.[1].value;
    return isConversation(value) ? value : [];
  };
  const versions = trace.graphs.map(({ state }) => under(state));
  return {
    before: under(records.find((record) => record.type === "carried")?.entries),
    after: versions.reduce((longest, one) => (one.length > longest.length ? one : longest), []),
  };
}
