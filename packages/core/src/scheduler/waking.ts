// Waking decides which waits end: sleeps, deadlines, and nodes that wait for an answer or a message. A run may be
// asleep for days, and must still come out as if it had been awake. So each wait is judged by when it could have ended,
// and not by when the run noticed.
//
// `pollOf` lists the open waits and the messages to fetch for them. `chooseWakes` then gives each wait its message or
// its timeout, and sorts them by time. Only in a race does the order change the result, so there `RaceOrder` wakes one
// branch at a time.
//
import { EXPIRED, isWait } from "../graph/plan.ts";
import { allFrames, childrenOf, type ForkFrame, type Frame, type VisitFrame } from "./frame.ts";
import type { Scheduler } from "./scheduler.ts";
import { failureOf } from "./status.ts";
import type { Message, Transition } from "./transition.ts";

/** The waits that were open at one moment, and the messages that a driver must find before they can be judged. */
export interface Poll {
  readonly now: number;
  /** How many jobs and records had ended. */
  readonly ended: number;
  readonly frames: ReadonlySet<VisitFrame>;
  readonly topics: readonly { readonly topic: string; readonly after: number; readonly limit: number }[];
}

/** A wait that can end, and since when. It has no transition where its answer or message is on record already. */
export interface Wake {
  readonly frame: VisitFrame;
  readonly time: number;
  readonly transition: Transition | undefined;
}

export function pollOf(scheduler: Scheduler, now: number, ended = 0): Poll {
  const frames = openWaits(scheduler);
  const limits = new Map<string, number>();
  for (const { node, answer } of frames) {
    if (node.topic !== undefined && answer === undefined) limits.set(node.topic, (limits.get(node.topic) ?? 0) + 1);
  }
  // A message that is being recorded as taken is still in the mailbox, and will be fetched again. Fetch one more for
  // each.
  for (const { topic } of takings(scheduler))
    if (limits.has(topic)) limits.set(topic, (limits.get(topic) as number) + 1);
  const topics = [...limits].map(([topic, limit]) => ({ topic, after: scheduler.taken?.get(topic)?.seq ?? 0, limit }));
  return { now, ended, frames: new Set(frames), topics };
}

function takings({ root }: Scheduler): Message[] {
  return allFrames(root).flatMap(({ activity }) => (activity.recording > 0 && activity.taking) || []);
}

/** The waits that can still end, oldest first. Those in a part that has failed or lost its race cannot. */
export function openWaits({ root, mayHoldFailure }: Scheduler): VisitFrame[] {
  const found: VisitFrame[] = [];
  const search = (frame: Frame): void => {
    const isHalted = frame.type === "fork" && frame.branches.halted;
    if (frame.outcome !== undefined || isHalted || (mayHoldFailure && failureOf(frame))) return;
    if (frame.type === "visit") {
      if (frame.wait && frame.activity.recording === 0 && (frame.answer === undefined || awaitsEarlierWakes(frame)))
        found.push(frame);
    } else if (frame.type === "graph" || frame.winner === undefined) {
      for (const child of childrenOf(frame)) search(child);
    }
  };
  search(root);
  return found.sort((a, b) => (a.wait?.since ?? 0) - (b.wait?.since ?? 0));
}

/** In a race, an answered wait goes on only once a poll has woken it, since a rival may have ended earlier. */
export function awaitsEarlierWakes(frame: VisitFrame): boolean {
  return !frame.activity.woken && racesAround(frame).length > 0;
}

/** When the first timer or deadline is due. `Infinity` if there is none. */
export function firstDue(frames: readonly VisitFrame[]): number {
  return frames.reduce(
    (first, { wait, answer }) => Math.min(first, (answer ? undefined : wait?.dueAt) ?? Infinity),
    Infinity,
  );
}

/** The waits that end now, and when to poll again for the others. `deferred` says that some are only held back. */
export function chooseWakes(
  scheduler: Scheduler,
  { now, frames }: Poll,
  messages: readonly Message[],
): { wakes: Wake[]; nextAt: number; deferred: boolean } {
  const open = openWaits(scheduler);
  const unread = unreadByTopic(scheduler, messages);
  const order = new RaceOrder(open.filter((frame) => !frames.has(frame)));
  const due = open.flatMap((frame) => (frames.has(frame) && wakeOf(frame, now, unread)) || []);
  const later = new Set(open);
  const wakes: Wake[] = [];
  const heldTopics = new Set<string | undefined>();
  let nextAt = Infinity;
  for (const wake of due.sort((a, b) => a.time - b.time || seqOf(a) - seqOf(b))) {
    later.delete(wake.frame);
    const topic = wake.transition?.type === "received" ? wake.transition.topic : undefined;
    const at = topic !== undefined && heldTopics.has(topic) ? Infinity : order.earliest(wake);
    if (at <= now) {
      order.take(wake, now);
      wakes.push(wake);
    } else {
      heldTopics.add(topic);
      nextAt = Math.min(nextAt, at);
    }
  }
  const deferred = wakes.length < due.length;
  if (deferred && open.some((frame) => !frames.has(frame))) nextAt = now;
  return { wakes, nextAt: Math.min(nextAt, firstDue([...later])), deferred };
}

/** By topic, newest first. */
function unreadByTopic(scheduler: Scheduler, messages: readonly Message[]): Map<string, Message[]> {
  const taking = new Set(takings(scheduler).map(({ seq }) => seq));
  const unread = new Map<string, Message[]>();
  const fresh = messages.filter(({ topic, seq }) => seq > (scheduler.taken?.get(topic)?.seq ?? 0));
  for (const message of [...scheduler.returned, ...fresh].reverse()) {
    if (taking.has(message.seq)) continue;
    if (!unread.get(message.topic)?.push(message)) unread.set(message.topic, [message]);
  }
  return unread;
}

function wakeOf(frame: VisitFrame, now: number, unread: ReadonlyMap<string, Message[]>): Wake | undefined {
  const { node, wait, answer } = frame;
  if (answer) return { frame, time: answer.at, transition: undefined };
  const { since = 0, dueAt = Infinity } = wait ?? {};
  const queue = node.topic === undefined ? undefined : unread.get(node.topic);
  const message = queue?.at(-1);
  if (message && (message.sentAt < dueAt || message.sentAt <= since)) {
    queue?.pop();
    return { frame, time: message.sentAt, transition: { type: "received", ...message } };
  }
  if (dueAt > now) return undefined;
  return {
    frame,
    time: dueAt,
    transition: { type: "finished", outcome: node.kind === "sleep" ? "done" : EXPIRED, changes: [] },
  };
}

/** At one instant, a wait that has its answer comes first, then a timer, then messages as they were sent. */
function seqOf({ transition }: Wake): number {
  return transition === undefined ? -1 : transition.type === "received" ? transition.seq : 0;
}

/** Each race around a frame, with the branch of it that holds the frame. */
function racesAround(frame: Frame): { race: ForkFrame; branch: Frame }[] {
  const races = [];
  for (let branch = frame; branch.parent; branch = branch.parent) {
    if (branch.parent.node.type === "race") races.push({ race: branch.parent as ForkFrame, branch });
  }
  return races;
}

/** Lets the branches of a race wake one at a time, so that the earliest wins and the others take no message. */
class RaceOrder {
  /** By race: the branches in which a wait is just beginning or ending. */
  readonly #moving = new Map<ForkFrame, Set<Frame>>();

  constructor(unjudged: readonly VisitFrame[]) {
    for (const frame of unjudged) for (const { race, branch } of racesAround(frame)) this.#movingIn(race).add(branch);
  }

  /**
   * The earliest time at which this wait may end. After downtime every timer is overdue. While a branch that was woken
   * late is working, its rivals are delayed by the same lag, or a deadline would beat a branch that was in time.
   * `Infinity` means not before a rival has finished opening or ending its wait.
   */
  earliest({ frame, time }: Wake): number {
    let at = -Infinity;
    for (const { race, branch } of racesAround(frame)) {
      if ([...this.#movingIn(race)].some((other) => other !== branch)) return Infinity;
      const { busy, lag } = race.branches;
      if (lag > 0 && busy > Number(branch.activity.busy > 0)) at = Math.max(at, time + lag);
    }
    return at;
  }

  take({ frame, time }: Wake, now: number): void {
    for (const { race, branch } of racesAround(frame)) {
      this.#movingIn(race).add(branch);
      race.branches.lag = now - Math.max(time, frame.wait?.since ?? 0);
    }
  }

  #movingIn(race: ForkFrame): Set<Frame> {
    const moving =
      this.#moving.get(race) ?? new Set(childrenOf(race).filter((branch) => allFrames(branch).some(isMoving)));
    this.#moving.set(race, moving);
    return moving;
  }
}

function isMoving(frame: Frame): boolean {
  return (
    frame.type === "visit" && isWait(frame.node) && frame.activity.busy > 0 && frame.activity.job?.command !== "listen"
  );
}
