import type { Context } from "@temporalio/activity";
import { type GraphPlan, type NodePlan, PactError, type Registry, type RunOptions } from "pactgraph";
import { needsIntent, storeError, type Transition } from "pactgraph/internal/scheduler";
import {
  checkAnswer,
  checkResolution,
  chooseRoute,
  createEmit,
  foldMerge,
  Halt,
  promptOf,
  Scope,
} from "pactgraph/internal/visit";
import { type Packed, pack, unpack } from "../payload.ts";
import {
  activityName,
  type Decision,
  type JobName,
  type JobOf,
  type Place,
  type Reply,
  type Request,
  type ResultOf,
  type Tuning,
} from "../protocol.ts";
import type { Held, Shelf } from "./shelf.ts";
import { type Bench, readsOf, sendable, siteOf, visit } from "./visit.ts";

/** A cancellation reaches a worker only as the reply to a heartbeat. */
export const HEARTBEAT_MS = 500;

export interface Workshop extends Pick<RunOptions, "logger" | "onEvent"> {
  readonly shelf: Shelf;
  readonly registry: Registry;
  readonly tuning: Tuning;
  context(): Context;
}

type Handler<Name extends JobName> = (bench: Bench, job: JobOf<Name>) => ResultOf<Name> | Promise<ResultOf<Name>>;

export function activitiesOf(workshop: Workshop): Record<string, (request: string) => Promise<string>> {
  const serving = <Name extends JobName>(name: Name, handler: Handler<Name>, placeOf?: (job: JobOf<Name>) => Place) =>
    [
      activityName(name),
      (request: string) => serve(workshop, unpack<Request<Name>>(request), handler, placeOf),
    ] as const;
  return Object.fromEntries([
    serving("admit", ({ held }) => ({ choices: held.placing.choices, tuning: workshop.tuning })),
    serving("visit", visit, ({ place }) => place),
    serving("ask", ask, (place) => place),
    serving("route", route, ({ place }) => place),
    serving("merge", merge, ({ place }) => place),
    serving("check", (bench, decisions) => Promise.all(decisions.map((decision) => check(bench, decision)))),
  ]);
}

async function serve<Name extends JobName>(
  workshop: Workshop,
  { ticket, job }: Request<Name>,
  handler: Handler<Name>,
  placeOf: ((job: JobOf<Name>) => Place) | undefined,
): Promise<Packed<Reply<ResultOf<Name>>>> {
  const { shelf, registry, logger, onEvent } = workshop;
  const context = workshop.context();
  const runId = context.info.workflowExecution?.workflowId as string;
  let held: Held;
  try {
    held = shelf.open(ticket);
  } catch (thrown) {
    return pack({ refused: storeError(thrown as PactError) }, "the refusal");
  }

  const place = placeOf?.(job);
  const halt = haltOf(context, place && held.nodes.get(place.node));
  const beating = setInterval(
    () => context.heartbeat(),
    Math.min(HEARTBEAT_MS, (context.info.heartbeatTimeoutMs ?? Infinity) / 4),
  );
  try {
    const emit = createEmit(runId, onEvent, logger);
    const value = await handler({ runId, held, limits: ticket.limits, registry, logger, emit, halt }, job);
    return pack({ value }, "its result");
  } catch (thrown) {
    const error = !place && thrown instanceof PactError ? storeError(thrown) : sendable(place?.path ?? "", thrown);
    return pack({ error }, "its error");
  } finally {
    clearInterval(beating);
  }
}

/** A worker that shuts down hands its replay-safe visits back, and sees its effects through. */
function haltOf(context: Context, node: NodePlan | undefined): Halt {
  const halt = new Halt(true);
  context.cancelled.catch(() => {
    const isEffect = node?.type === "visit" && needsIntent(node);
    const shuttingDown = context.cancellationDetails?.workerShutdown === true;
    halt.stop(new DOMException("The visit was stopped.", "AbortError"), !(isEffect && shuttingDown));
  });
  return halt;
}

async function ask(bench: Bench, place: Place): Promise<string> {
  const { site, code } = siteOf(bench, place);
  return promptOf(code, await readsOf(code, site, bench.limits), bench.limits);
}

function route({ held }: Bench, { graph, place, outcome }: JobOf<"route">): number {
  const around = held.nodes.get(graph) as GraphPlan;
  const node = held.nodes.get(place.node) as NodePlan;
  const view = new Scope(new Map(place.entries));
  return chooseRoute(held.code.ofGraph(around), {
    node,
    path: place.path,
    position: around.nodes.indexOf(node),
    outcome,
    view,
  });
}

function merge({ held, limits }: Bench, { graph, place, writes }: JobOf<"merge">): Promise<ResultOf<"merge">> {
  return foldMerge(
    held.code.ofGraph(held.nodes.get(graph) as GraphPlan),
    new Scope(new Map(place.entries)),
    writes,
    limits,
  );
}

async function check(bench: Bench, decision: Decision): Promise<Transition[]> {
  const { site, code } = siteOf(bench, decision.place);
  if ("question" in decision) return [await checkAnswer(code, decision.question, decision.answer, bench.limits)];
  return checkResolution(code, site, decision.id, decision.resolution, bench.limits);
}
