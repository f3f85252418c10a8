// The driver in this process. It asks the scheduler what a frame needs, does that, and tells it what happened.
import PQueue from "p-queue";
import { blame } from "../errors.ts";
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
      case "descend":
        await driveEach(session, stretchOf(session, graph), halt);
        // A node that still needs driving after its turn has to wait.
        if (nextForGraph(graph) === "descend") return;
        continue;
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

/** The graph's current node, and each next one for as long as the graph moves on by itself. */
function* stretchOf(session: Session, graph: GraphFrame): Generator<Frame, void> {
  while (nextForGraph(graph) === "descend") {
    const child = graph.current as Frame;
    yield child;
    if (graph.current === child) return;
    session.emit?.(routeEvent(graph, child));
  }
}

/**
 * Drives frames in turn, which costs less than an async call for each. It never throws: trouble that is no node's
 * own ends the run instead.
 */
async function driveEach(session: Session, frames: Iterable<Frame>, halt: Halt): Promise<void> {
  for (const frame of frames) {
    const pause = breather();
    if (pause) await pause;
    if (halt.stopped) return;
    if (frame.type === "visit" && !frame.begun && session.scheduler.steps >= session.maxSteps) {
      return session.abandon(stepLimitExceeded(frame.path, session.maxSteps));
    }
    session.emit?.({ type: "node-start", node: frame.path, kind: kindOf(frame) });
    try {
      if (frame.type === "visit") {
        session.scheduler.begin(frame);
        await driveVisit(session, frame, halt);
      } else {
        await driveComposite(session, frame, halt);
      }
    } catch (thrown) {
      session.abandonAt(frame.path, thrown);
    }
    session.emit?.(endEvent(frame));
  }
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
  let drained = false;
  function* branches(): Generator<Frame, void> {
    for (const position of fork.unfinishedPositions()) yield fork.branch(position);
    drained = true;
  }
  const waiting = branches();
  // A task keeps its slot for as long as branches are waiting: queueing each would cost more than a visit does.
  const work = (): Promise<void> => driveEach(session, waiting, halt);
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
