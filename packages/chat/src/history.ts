// A chat's turns, a page at a time. The thread has their messages, and the runs tell how each of them stands.
import { type Journal, listRuns, type Message, type RunSummary } from "pactgraph";
import { type Opening, placeOfTurn, splitTurns, startOfLastTurns, type Turn } from "./messages.ts";
import { Refusal } from "./request.ts";
import { hasEnded } from "./ui.ts";

/** How many runs are listed at first beyond those of the stored turns, and how many at most. */
const SPARE_RUNS = 8;
const MOST_RUNS = 1000;

/** Which turns to give: all, unless it says otherwise. A turn is named by the id of its first message. */
export interface PageQuery {
  /** Only this many of the last turns that the thread has, with any that it has yet to get. */
  readonly limit?: number | undefined;
  /** Only those before this one. */
  readonly before?: string | undefined;
  /** This one and those after it, whatever the `limit`. It is ignored if the thread has no such turn. */
  readonly since?: string | undefined;
}

export interface TurnPage {
  readonly turns: readonly Turn[];
  readonly hasEarlier: boolean;
}

/** Where one chat is kept. */
export interface StoredChat {
  readonly journal: Journal;
  readonly thread: string;
  conversation(): Promise<{ messages: readonly Message[]; hasFormat2: boolean }>;
  /** Nothing if the run has been pruned. */
  read(runId: string): Promise<Turn | undefined>;
  runIdOf(opening: Opening): string;
}

export async function readPage(chat: StoredChat, query: PageQuery): Promise<TurnPage> {
  const { messages, hasFormat2 } = await chat.conversation();
  const start = startOfPage(messages, query);
  const onward = splitTurns(messages, start);
  const first = start > 0 ? onward[0]?.opening : undefined;
  const firstRun = first && chat.runIdOf(first);
  const runs = await runsBackTo(chat, firstRun, onward.length);
  const unfinished = runs.filter(({ status }) => status !== "completed");

  // Without the first turn's run, nothing tells which runs belong to earlier pages, so they are placed among all turns.
  const from = runs[0]?.runId === firstRun || unfinished.length === 0 ? start : 0;
  const openings = unfinished.length > 0 ? splitTurns(messages, from).map(({ opening }) => opening) : [];
  const openingOf = new Map(openings.map((opening) => [chat.runIdOf(opening), opening]));
  const live = new Map<string, Turn | undefined>();
  for (const { runId, status } of unfinished) {
    const opening = openingOf.get(runId);
    // A stopped turn has left all to its thread, but for one of format 2, which left nothing of an open agent.
    const hasLeftAll = opening && !hasFormat2 && (status === "failed" || status === "cancelled");
    live.set(runId, hasLeftAll ? { opening, rest: [], status } : await chat.read(runId));
  }

  // The thread is read again, since a turn may have ended meanwhile.
  const now = (await chat.conversation()).messages;
  const turns = splitTurns(now, first && from > 0 ? Math.max(0, placeOfTurn(now, first.id)) : 0);
  addLive(chat, turns, runs, live);
  const placeOf = (id?: string): number =>
    Math.max(
      0,
      turns.findLastIndex(({ opening }) => opening.id === id),
    );
  const end = query.before === undefined ? turns.length : placeOf(query.before);
  return { turns: turns.slice(placeOf(first?.id), end), hasEarlier: first !== undefined };
}

function startOfPage(messages: readonly Message[], { limit, before, since }: PageQuery): number {
  const end = before === undefined ? messages.length : placeOfTurn(messages, before);
  if (end < 0) throw new Refusal(404, "No turn of this chat begins with that message.");
  const known = since === undefined ? -1 : placeOfTurn(messages, since);
  if (known >= 0) return known;
  return limit === undefined ? 0 : startOfLastTurns(messages, limit, end);
}

/** The thread's runs, oldest first, from the one with this id. If it has none such, all. */
async function runsBackTo(chat: StoredChat, runId: string | undefined, turns: number): Promise<RunSummary[]> {
  const runs: RunSummary[] = [];
  let cursor: string | undefined;
  do {
    const limit = cursor === undefined ? Math.min(turns + SPARE_RUNS, MOST_RUNS) : MOST_RUNS;
    const { items, next } = await listRuns(chat.journal, { thread: chat.thread, cursor, limit });
    const found = items.findIndex((run) => run.runId === runId);
    runs.push(...(found < 0 ? items : items.slice(0, found + 1)));
    cursor = found < 0 ? next : undefined;
  } while (cursor !== undefined);
  return runs.reverse();
}

/** Gives the stored turns what their runs know, and puts those that the thread lacks in their places. */
function addLive(
  { runIdOf }: StoredChat,
  turns: Turn[],
  runs: readonly RunSummary[],
  live: ReadonlyMap<string, Turn | undefined>,
): void {
  const byId = new Map(turns.map(({ opening }, place) => [opening.id, place]));
  const missing: [place: number, turn: Turn][] = [];
  for (const [place, { runId }] of runs.entries()) {
    const turn = live.get(runId);
    if (turn === undefined) continue;
    const stored = byId.get(turn.opening.id);
    if (stored !== undefined) turns[stored] = fullerOf(turns[stored] as Turn, turn);
    else if (turn.isNamed || !hasEnded(turn.status)) missing.push([place, turn]);
  }
  if (missing.length === 0) return;

  const places = new Map(runs.map(({ runId }, place) => [runId, place]));
  const order = turns.map(({ opening }) => places.get(runIdOf(opening)) ?? -1);
  for (const [place, turn] of missing) {
    const next = order.findIndex((other) => other > place);
    turns.splice(next < 0 ? turns.length : next, 0, turn);
    order.splice(next < 0 ? order.length : next, 0, place);
  }
}

/** A turn that has ended is shown as its thread has it, unless its run has more. */
function fullerOf(stored: Turn, live: Turn): Turn {
  const [own = live] = splitTurns([live.opening, ...live.rest]);
  return hasEnded(live.status) && stored.rest.length >= own.rest.length ? { ...stored, status: live.status } : live;
}
