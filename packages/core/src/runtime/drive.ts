// The driver in this process. It asks the scheduler what a frame needs, does that, and tells it what happened.
import PQueue from "p-queue";
import { blame } from "../errors.ts";
import type { Awaitable } from "../journal/journal.ts";
import { awaitsMerge, capExceeded, nextForGraph } from "../scheduler/command.ts";
import type { ForkFrame, Frame, GraphFrame } from "../scheduler/frame.ts";
import { failureOf, openItems } from "../scheduler/status.ts";
import { type Change, reviveError, type StoredError } from "../scheduler/transition.ts";
import { pendingWrites } from "../scheduler/writes.ts";
import { refuseList, stepLimitExceeded } from "./bounds.ts";
import { driveVisit } from "./drive-visit.ts";
import type { EventBody } from "./events.ts";
import { foldMerge } from "./fold.ts";
import { Halt } from "./halt.ts";
import { breather } from "./pace.ts";
import { chooseRoute } from "./route.ts";
import type { Session } from "./session.ts";

/** Drives a graph until it reaches an outcome, fails, has to wait, or is stopped. */
export async function driveGraph(session: Session, graph: GraphFrame, halt: Halt): Promise<void> {
  while (!halt.stopped) {
    const child = graph.current as Frame;
    switch (nextForGraph(graph)) {
      case "descend": {
        const pause = breather();
        if (pause) await pause;
        if (!admit(session, child, halt)) return;
        try {
          await drive(session, child, halt);
        } catch (thrown) {
          session.abandonAt(child.path, thrown);
        }
        session.emit?.(endEvent(child));
        if (child.outcome === undefined && failureOf(child) === undefined) return;
        break;
      }
      case "route":
        await session.commit(child, { type: "routed", choice: chooseRoute(session.code.ofGraph(graph.node), child) });
        break;
      case "catch":
        await session.commit(child, { type: "caught", error: failureOf(child) as StoredError });
        break;
      case "cap":
        return session.fail(graph, capExceeded(graph), halt);
      case "rest":
        return;
    }
    if (session.emit && graph.current !== child) session.emit(routeEvent(graph, child));
  }
}

/** Whether a frame may start now. If so, its start is announced. */
function admit(session: Session, frame: Frame, halt: Halt): boolean {
  if (halt.stopped) return false;
  if (frame.type === "visit" && !frame.begun && session.scheduler.steps >= session.maxSteps) {
    session.abandon(stepLimitExceeded(frame.path, session.maxSteps));
    return false;
  }
  session.emit?.({ type: "node-start", node: frame.path, kind: kindOf(frame) });
  return true;
}

/**
 * Drives any frame but the root, and throws for trouble that is no node's own. Its two callers await and catch it
 * themselves, since one more async function on this path adds about a tenth to what a visit allocates.
 */
function drive(session: Session, frame: Frame, halt: Halt): Awaitable<void> {
  if (frame.type !== "visit") return driveComposite(session, frame, halt);
  session.scheduler.begin(frame);
  return driveVisit(session, frame, halt);
}

async function driveComposite(session: Session, frame: GraphFrame | ForkFrame, halt: Halt): Promise<void> {
  const refusal = frame.type === "fork" && !frame.begun && refuseList(frame, session.limits.mapItems);
  if (refusal) return session.fail(frame, blame(frame.path, refusal), halt);
  session.scheduler.begin(frame);
  await (frame.type === "graph" ? driveGraph(session, frame, halt) : driveFork(session, frame, halt));
  if (halt.stopped || !awaitsMerge(frame)) return;

  let changes: Change[];
  try {
    const code = session.code.ofGraph((frame.parent as GraphFrame).node);
    changes = await foldMerge(code, frame.view, pendingWrites(frame), session.limits);
  } catch (thrown) {
    return session.fail(frame, blame(frame.path, thrown), halt);
  }
  await session.commit(frame, { type: "merged", changes });
}

/** A branch that has to wait for a person gives up its place in the queue. */
async function driveFork(session: Session, fork: ForkFrame, outer: Halt): Promise<void> {
  const halt = new Halt(true, outer);
  const queue = new PQueue({ concurrency: fork.node.concurrency });
  const waiting = fork.unfinishedPositions();
  let drained = false;
  // A task keeps its slot for as long as branches are waiting: queueing each would cost more than a visit does.
  const work = async (): Promise<void> => {
    for (const position of waiting) {
      const child = fork.branch(position);
      const pause = breather();
      if (pause) await pause;
      if (!admit(session, child, halt)) return;
      try {
        await drive(session, child, halt);
      } catch (thrown) {
        session.abandonAt(child.path, thrown);
      }
      session.emit?.(endEvent(child));
    }
    drained = true;
  };
  while (queue.size === 0 && !drained && !halt.stopped) void queue.add(work);
  await queue.onIdle();
  halt.release();
}

function kindOf({ node }: Frame): Extract<EventBody, { type: "node-start" }>["kind"] {
  return node.type === "visit" ? node.kind : node.type;
}

function routeEvent(graph: GraphFrame, { path: node, outcome }: Frame): EventBody {
  const to = graph.current?.node.name ?? (graph.exit as string);
  return outcome === undefined ? { type: "route", node, to } : { type: "route", node, outcome, to };
}

function endEvent(frame: Frame): EventBody {
  const { path: node, outcome } = frame;
  const kind = kindOf(frame);
  if (outcome !== undefined) return { type: "node-end", node, kind, status: "completed", outcome };
  const failure = failureOf(frame);
  const error = failure ?? (frame.type === "visit" ? frame.intent?.cause : undefined);
  const status = failure ? "failed" : openItems(frame).length > 0 ? "waiting" : "stopped";
  return { type: "node-end", node, kind, status, ...(error && { error: reviveError(error) }) };
}
