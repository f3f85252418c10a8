// One run on the server, with Temporal's errors turned into Pactgraph's.
import type { Client, WorkflowExecutionDescription, WorkflowHandle } from "@temporalio/client";
import { type GraphPlan, PactError, type Run, type Sealed, type Waiting } from "pactgraph";
import {
  adopt,
  graphChanged,
  quote,
  type Report,
  RUN_LIMITS,
  reviveError,
  runOf,
  type StoredError,
  withKeys,
} from "pactgraph/internal";
import { packInput } from "../input.ts";
import { type Packed, pack, unpack } from "../payload.ts";
import {
  CANCEL,
  CARRYOVER,
  type CancelRequest,
  type Carryover,
  DECIDE,
  type DecideRequest,
  type Outcome,
  PLAN,
  PROGRESS,
  type Progress,
  RESUMING_WORKFLOW,
  SEND,
  type SendRequest,
  WAITING,
  WORKFLOW,
  type WorkflowInput,
} from "../protocol.ts";
import { sdk } from "../sdk.ts";

/** The run's own limits are applied on a worker. This pass only names what could not be sent there. */
const SENDABLE = { valueDepth: RUN_LIMITS.valueDepth * 4, valueBytes: Infinity };

/** A query that a dying worker took is never answered, and is not offered to another. */
const QUERY_DEADLINE_MS = 10_000;
const QUERY_TRIES = 6;

export class RemoteRun {
  readonly runId: string;
  readonly #client: Client;
  readonly #handle: WorkflowHandle;

  /** Without `execution` it follows the run through all of them. */
  constructor(client: Client, runId: string, execution?: string) {
    this.runId = runId;
    this.#client = client;
    this.#handle = client.workflow.getHandle(runId, execution);
  }

  /** Throws `run_not_found`. Describes the run's latest execution. */
  async find(): Promise<WorkflowExecutionDescription> {
    const found = await this.#handle.describe().catch((thrown) => {
      if (!(thrown instanceof sdk.WorkflowNotFoundError)) throw thrown;
    });
    if (found?.type === WORKFLOW) return found;
    throw new PactError("run_not_found", `There is no run ${quote(this.runId)} in this Temporal namespace.`);
  }

  /** One execution of this run. */
  execution(id: string): RemoteRun {
    return new RemoteRun(this.#client, this.runId, id);
  }

  /** As `find`. Throws `graph_changed` unless the run has this very graph, or one that `willDo` accepts. */
  async expect(
    sealed: Sealed,
    willDo?: "any version" | ((plan: GraphPlan) => boolean),
  ): Promise<WorkflowExecutionDescription> {
    const found = await this.find();
    const { graph, fingerprint } = found.memo ?? {};
    if (willDo === "any version" ? graph === sealed.plan.graph : fingerprint === sealed.fingerprint) return found;
    const plan = await this.#query<GraphPlan>(PLAN);
    if (typeof willDo === "function" && willDo(plan)) return found;
    throw graphChanged({ plan, fingerprint: String(fingerprint) }, sealed, "Use the graph that it was started with.");
  }

  /** This and the next two say whether the run was still there to take the call. */
  decide(decisions: DecideRequest): Promise<boolean> {
    const sendable = adopt(decisions, SENDABLE, "What was given to the run", this.runId);
    const packed = pack(sendable, "The answers and resolutions");
    return this.#update(DECIDE, packed).catch((thrown) => {
      // A query can show a question before the workflow task that opens it has run, and Temporal hands that task its
      // Updates before its results. The refusal has completed the task, so a second one is final.
      if (thrown instanceof PactError && thrown.code === "answer_stale") return this.#update(DECIDE, packed);
      throw thrown;
    });
  }

  send(message: SendRequest): Promise<boolean> {
    return this.#update(SEND, pack(message, "The message"));
  }

  /** Temporal's own request cannot carry options, but a worker of any release understands it. */
  cancel(request: CancelRequest = { final: false }): Promise<boolean> {
    const isPlain = !request.final && request.by === undefined;
    const call = isPlain ? this.#handle.cancel() : this.#handle.signal(CANCEL, pack(request, "The cancel"));
    return call.then(() => true, falseIfClosed);
  }

  async #update(name: string, packed: string): Promise<boolean> {
    try {
      await this.#handle.executeUpdate(name, { args: [packed] });
      return true;
    } catch (thrown) {
      const error = detailOf<StoredError>(thrown);
      if (error === undefined) return falseIfClosed(thrown);
      if (error.details?.stopped === true) return false;
      throw reviveError(error);
    }
  }

  carryover(): Promise<Carryover> {
    return this.#query<Carryover>(CARRYOVER);
  }

  /** Starts the execution that follows `ended`. Only one call ever can. Any other waits for that one, and gets nothing. */
  async startSuccessor(ended: WorkflowExecutionDescription, input: WorkflowInput): Promise<RemoteRun | undefined> {
    const workflowId = `pactgraph-resume-${ended.runId}`;
    try {
      const successor: string = await this.#client.workflow.execute(RESUMING_WORKFLOW, {
        taskQueue: ended.taskQueue,
        workflowId,
        workflowIdReusePolicy: "REJECT_DUPLICATE",
        args: [this.runId, packInput(input, "The state that the run would be resumed from")],
        memo: ended.memo ?? {},
      });
      return this.execution(successor);
    } catch (thrown) {
      if (!(thrown instanceof sdk.WorkflowExecutionAlreadyStartedError)) throw thrown;
      await this.#client.workflow.result(workflowId);
      return undefined;
    }
  }

  async waiting(): Promise<Waiting[]> {
    return (await this.#query<Waiting[]>(WAITING)).map(withKeys);
  }

  /** Nothing while no worker is up, which a run outlasts. Waiting for the result reports all other trouble. */
  async progress(signal?: AbortSignal): Promise<Progress | undefined> {
    const ask = (): Promise<Progress> => this.#queryOnce<Progress>(PROGRESS);
    try {
      return await (signal ? this.#client.withAbortSignal(signal, ask) : ask());
    } catch (thrown) {
      if (thrown instanceof PactError) throw thrown;
      return undefined;
    }
  }

  /** Waits for the workflow to close, through every continue-as-new. */
  async finalReport(signal?: AbortSignal): Promise<Report> {
    const result = (): Promise<Packed<Report>> => this.#handle.result();
    try {
      // The SDK listens only for an abort that is yet to come.
      signal?.throwIfAborted();
      return unpack<Report>(await (signal ? this.#client.withAbortSignal(signal, result) : result()));
    } catch (cause) {
      signal?.throwIfAborted();
      if (!(cause instanceof sdk.WorkflowFailedError)) throw cause;
      const report = detailOf<Report>(cause);
      if (report) return report;
      const message = `Temporal ended the run ${quote(this.runId)} without a result: ${cause.cause?.message ?? cause.message}`;
      throw new PactError("run_terminated", message, { cause });
    }
  }

  /** Throws for a run that no worker would admit. */
  toRun(report: Report): Run {
    return runOf(this.runId, report);
  }

  async #query<Value>(name: string): Promise<Value> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.#queryOnce<Value>(name);
      } catch (thrown) {
        if (tries === QUERY_TRIES || !sdk.isGrpcDeadlineError(thrown)) throw thrown;
      }
    }
  }

  async #queryOnce<Value>(name: string): Promise<Value> {
    const ask = (): Promise<Packed<Outcome<Value>>> => this.#handle.query(name);
    const outcome = unpack(await this.#client.withDeadline(Date.now() + QUERY_DEADLINE_MS, ask));
    if ("error" in outcome) throw reviveError(outcome.error);
    return outcome.value;
  }
}

export function isOpen({ closeTime, status }: WorkflowExecutionDescription): boolean {
  return closeTime === undefined || status.name === "CONTINUED_AS_NEW";
}

function falseIfClosed(thrown: unknown): false {
  if (thrown instanceof sdk.WorkflowNotFoundError) return false;
  throw thrown;
}

function detailOf<Value>(thrown: unknown): Value | undefined {
  const { cause } = thrown as Error;
  const [detail] = (cause instanceof sdk.ApplicationFailure && cause.details) || [];
  return typeof detail === "string" ? unpack<Value>(detail) : undefined;
}
