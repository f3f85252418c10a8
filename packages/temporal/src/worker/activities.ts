import type { Context } from "@temporalio/activity";
import { PactError } from "pactgraph";
import type { ServedGraphs, ServedRun, StoredError } from "pactgraph/internal";
import { blame, encodeValue, storeError } from "pactgraph/internal";
import { pack, sizeOf, unpack } from "../payload.ts";
import type { ActivityName, Calls, Extras, JobOf, Refusal, Request, ResultOf, Tuning } from "../protocol.ts";
import { wireName } from "../protocol.ts";
import { HistoryRoom } from "./history-room.ts";

/** A cancellation reaches a worker only as the reply to a heartbeat. */
export const HEARTBEAT_MS = 500;
/** Recorded calls stay in the history and in a suspended run's report, and both have limits. */
const LONGEST_ARGUMENTS = 100_000;
const LONGEST_MESSAGE = 10_000;
const BYTES_BESIDE_RESULT = 200;

export interface WorkerParts {
  readonly served: ServedGraphs;
  readonly tuning: Tuning;
  context(): Context;
}

/** What an activity has at hand. */
interface Serving extends ServedRun, Pick<Extras, "routeIn"> {
  readonly tuning: Tuning;
  readonly context: Context;
  /** Gives the result back, or throws `payload_too_large`. */
  fit<Value>(result: Value): Promise<Value>;
}

const HANDLERS: { [Name in ActivityName]: (job: JobOf<Name>, serving: Serving) => Promise<ResultOf<Name>> } = {
  admit: async (_, { choices, moveTo, tuning }) => ({ choices, moveTo, tuning }),
  visit,
  ask: (place, { jobs, fit }) => jobs.ask(place).then(fit),
  route: async (job, { jobs }) => jobs.route(job),
  merge: (job, { jobs, fit }) => jobs.merge(job).then(fit),
  check: (decisions, { jobs }) => Promise.all(decisions.map((decision) => jobs.check(decision))),
};

export function activitiesOf(worker: WorkerParts): object {
  const names = Object.keys(HANDLERS) as ActivityName[];
  return Object.fromEntries(names.map((name) => [wireName(name), serve.bind(undefined, worker, name)]));
}

/** Gives an `Outcome` or a `Refusal`. It never throws, since the workflow would take that for a lost worker. */
async function serve<Name extends ActivityName>(
  worker: WorkerParts,
  name: Name,
  request: string,
  { routeIn, room }: Extras = {},
): Promise<string> {
  const { ticket, job } = unpack<Request<Name>>(request);
  const context = worker.context();
  const refuse = (refused: StoredError, isOutdated = false): string =>
    pack<Refusal>({ refused, isOutdated, isUntried: context.info.attempt === 1 }, "the refusal");
  let run: ServedRun;
  try {
    run = worker.served.open(context.info.workflowExecution?.workflowId as string, ticket);
  } catch (thrown) {
    return refuse(storeError(thrown as PactError));
  }
  if (run.moveTo && !servesOutdated(run, name, job)) {
    const problem = `The workers on this task queue hold the graph ${JSON.stringify(ticket.graph)} with other trust or other approvals than the run.`;
    const message = `${problem} Start a worker with the version that it last ran on.`;
    return refuse({ code: "graph_changed", message }, true);
  }

  const history = new HistoryRoom(context);
  const fit = async <Value>(value: Value): Promise<Value> => {
    const bytes = sizeOf(pack({ value }, "its result"));
    if (room && bytes > room.freeBytes) await history.claim(bytes, room.ceiling);
    return value;
  };
  const beatMs = Math.min(HEARTBEAT_MS, (context.info.heartbeatTimeoutMs ?? Infinity) / 4);
  const beating = setInterval(() => history.heartbeat(), beatMs);
  try {
    const value = await HANDLERS[name](job, { ...run, tuning: worker.tuning, context, routeIn, fit });
    return pack({ value }, "its result");
  } catch (thrown) {
    const node = nodeOf(job);
    const error =
      node === undefined && thrown instanceof PactError ? storeError(thrown) : sendable(blame(node ?? "", thrown));
    return pack({ error }, "its error");
  } finally {
    clearInterval(beating);
  }
}

/** The path of the node that fails if the job does. `admit` and `check` fail no node. */
function nodeOf(job: JobOf<ActivityName>): string | undefined {
  if (job && "place" in job) return job.place.path;
  return job && "path" in job ? job.path : undefined;
}

/** `admit` brings a run up to date, and `check` only applies the schemas of nodes that this worker must have. */
function servesOutdated({ jobs }: ServedRun, name: ActivityName, job: unknown): boolean {
  if (name !== "check") return name === "admit";
  return (job as JobOf<"check">).every(({ place }) => jobs.hasNode(place.node));
}

async function visit(job: JobOf<"visit">, { jobs, context, routeIn, fit }: Serving): Promise<ResultOf<"visit">> {
  const end = await jobs.visit(job, {
    stopped: context.cancelled.catch(() => ({ byShutdown: context.cancellationDetails?.workerShutdown === true })),
    recordCall: (call) => signalCall(context, job.identity, call),
    // With room for the tokens and the edge, since an effect that has finished must not fail for their sake.
    checkResult: (result) => fit([result, " ".repeat(BYTES_BESIDE_RESULT)]),
  });
  const { transition } = end;
  const sent = { ...end, fatal: end.fatal && storeError(end.fatal) };
  if (transition?.type === "failed") {
    const { definite, ...error } = sendable(transition.error);
    // A worker that had the job before this one may have got further.
    const isDefinite = definite && context.info.attempt === 1;
    return { ...sent, transition: { ...transition, error: isDefinite ? { ...error, definite } : error } };
  }
  if (transition?.type === "doubted")
    return { ...sent, transition: { ...transition, cause: sendable(transition.cause) } };
  return transition && routeIn !== undefined
    ? { ...sent, choice: jobs.routeAfter(routeIn, job.place, transition) }
    : sent;
}

function signalCall({ client, info }: Context, identity: string, call: Calls["called"]["call"]): Promise<void> {
  const fits = sizeOf(encodeValue(call.args)) <= LONGEST_ARGUMENTS;
  const called: Calls["called"] = { identity, call: fits ? call : { ...call, args: "[Too large to be recorded.]" } };
  const { workflowId = "", runId } = info.workflowExecution ?? {};
  return client.workflow.getHandle(workflowId, runId).signal(wireName("called"), pack(called, "the call"));
}

/** An error must arrive even where its evidence is too large to. */
function sendable(thrown: StoredError): StoredError {
  const { details, ...whole } = storeError(thrown);
  const brief = { ...whole, message: whole.message.slice(0, LONGEST_MESSAGE) };
  try {
    // With room to spare for what travels beside it.
    pack([brief, details, " ".repeat(LONGEST_MESSAGE)], "its error");
    return { ...brief, ...(details && { details }) };
  } catch {
    return brief;
  }
}
