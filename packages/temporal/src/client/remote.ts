// One run on the server, with Temporal's errors turned into Pactgraph's.
import type { Client, WorkflowExecutionDescription, WorkflowHandle } from "@temporalio/client";
import { type GraphPlan, PactError, type Sealed, type Waiting } from "pactgraph";
import { hasCode } from "pactgraph/authoring";
import {
  admit,
  type CancelRequest,
  graphChanged,
  type Phase,
  type Report,
  reviveError,
  type StoredError,
  sendableCopy,
  withHashedKeys,
} from "pactgraph/internal";
import { upgradeReport } from "../formats/format-1.ts";
import { packInput } from "../formats/input.ts";
import { type Packed, pack, unpack } from "../payload.ts";
import {
  CANCEL,
  CARRYOVER,
  type Carryover,
  DECIDE,
  type DecideRequest,
  type Memo,
  type Outcome,
  outOfUpdates,
  PHASE,
  PLAN,
  PROGRESS,
  type Progress,
  RESUMING_WORKFLOW,
  SEND,
  type SendRequest,
  TURNED_AWAY,
  type TurnedAway,
  WAITING,
  WORKFLOW,
  type WorkflowInput,
} from "../protocol.ts";
import { sdk } from "../sdk.ts";

/** A query that a dying worker took is never answered, and is not offered to another. */
const QUERY_DEADLINE_MS = 10_000;
const QUERY_TRIES = 6;

/** The gRPC codes with which the server says that an execution has had all the signals, or Updates, that it may. */
const OUT_OF_SIGNALS = 3;
const OUT_OF_UPDATES = 9;

/** A run is a chain of executions under one workflow id. It gets a new one when it continues as new, or is resumed. */
export type Execution = WorkflowExecutionDescription & { readonly memo: Memo };

type UpdateReply = "taken" | "closed" | TurnedAway;
type WillDo = "any version" | ((plan: GraphPlan) => boolean);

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

  /** The run's latest execution. Throws `run_not_found`. */
  async find(): Promise<Execution> {
    const found = await this.#handle.describe().catch(falseIfClosed);
    if (found && found.type === WORKFLOW) return found as Execution;
    throw new PactError("run_not_found", `There is no run ${JSON.stringify(this.runId)} in this Temporal namespace.`);
  }

  /** `find` and `checkGraph` in one. */
  async expect(sealed: Sealed, willDo?: WillDo): Promise<Execution> {
    const found = await this.find();
    await this.checkGraph(found, sealed, willDo);
    return found;
  }

  /** Throws `graph_changed` unless the run has this very graph, or one that `willDo` accepts. */
  async checkGraph({ memo: { graph, fingerprint } }: Execution, sealed: Sealed, willDo?: WillDo): Promise<void> {
    if (willDo === "any version" ? graph === sealed.plan.graph : fingerprint === sealed.fingerprint) return;
    const plan = await this.#query<GraphPlan>(PLAN);
    if (typeof willDo === "function" && willDo(plan)) return;
    throw graphChanged({ plan, fingerprint }, sealed, "Use the graph that it was started with.");
  }

  /** How a closed execution has left the run. Throws `run_terminated` if Temporal itself ended it. */
  async ended({ runId: id }: Execution): Promise<{ runId: string; phase: Phase; ending: Report["ending"] }> {
    const execution = this.#execution(id);
    const { ending } = await execution.finalReport();
    const phase = ending.status === "completed" ? ending.status : await execution.#query<Phase>(PHASE);
    return { runId: this.runId, phase, ending };
  }

  /** The state of one execution, by default the latest. */
  carryover(execution?: Execution): Promise<Carryover> {
    return this.#execution(execution?.runId).#query<Carryover>(CARRYOVER);
  }

  decide(request: DecideRequest): Promise<UpdateReply> {
    const packed = pack(sendableCopy(request, this.runId), "The answers and resolutions");
    return this.#update(DECIDE, packed).catch((thrown) => {
      // A query can show a question before the workflow task that opens it has run, and Temporal hands that task its
      // Updates before its results. The refusal has completed the task, so a second one is final.
      if (hasCode(thrown, "answer_stale")) return this.#update(DECIDE, packed);
      throw thrown;
    });
  }

  /** This and `cancel` say whether the run was still open to take the call. */
  async send(message: SendRequest): Promise<boolean> {
    return (await this.#update(SEND, pack(message, "The message"))) !== "closed";
  }

  async cancel(request: CancelRequest): Promise<boolean> {
    try {
      await this.#handle.signal(CANCEL, pack(request, "The cancel"));
      return true;
    } catch (thrown) {
      if (grpcCodeOf(thrown) !== OUT_OF_SIGNALS) return falseIfClosed(thrown);
    }
    // Tool calls have used up the signals. Temporal's own request has no limit, but cannot say that it is final. So it
    // only stops the run, and the caller must make that final once the run has ended.
    await this.#handle.cancel().catch(falseIfClosed);
    return !request.final || !admit({ runId: this.runId, phase: await this.#query<Phase>(PHASE) }, "cancelForGood");
  }

  async #update(name: string, packed: string): Promise<UpdateReply> {
    try {
      await this.#handle.executeUpdate(name, { args: [packed] });
      return "taken";
    } catch (thrown) {
      if (thrown instanceof sdk.WorkflowNotFoundError) return "closed";
      const error = detailOf<StoredError>(thrown);
      if (error) throw reviveError(error);
      const reason = TURNED_AWAY.find((type) => type === failureOf(thrown)?.type);
      if (reason) return reason;
      // The code has other causes too, so the run must confirm it.
      if (grpcCodeOf(thrown) === OUT_OF_UPDATES && (await this.progress())?.isShortOfUpdates) throw outOfUpdates();
      throw thrown;
    }
  }

  /** Starts the execution that follows `ended`. Only one call ever can. Any other waits for that one, and gets nothing. */
  async startSuccessor(ended: Execution, input: WorkflowInput): Promise<RemoteRun | undefined> {
    const workflowId = `pactgraph-resume-${ended.runId}`;
    try {
      const successor: string = await this.#client.workflow.execute(RESUMING_WORKFLOW, {
        taskQueue: ended.taskQueue,
        workflowId,
        workflowIdReusePolicy: "REJECT_DUPLICATE",
        args: [this.runId, packInput(input, "The state that the run would be resumed from")],
        memo: ended.memo,
      });
      return this.#execution(successor);
    } catch (thrown) {
      if (!(thrown instanceof sdk.WorkflowExecutionAlreadyStartedError)) throw thrown;
      await this.#client.workflow.result(workflowId);
      return undefined;
    }
  }

  async waiting(): Promise<Waiting[]> {
    await this.find();
    return (await this.#query<Waiting[]>(WAITING)).map(withHashedKeys);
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
      return upgradeReport(unpack(await (signal ? this.#client.withAbortSignal(signal, result) : result())));
    } catch (cause) {
      signal?.throwIfAborted();
      if (!(cause instanceof sdk.WorkflowFailedError)) throw cause;
      const report = detailOf<Report>(cause);
      if (report) return upgradeReport(report);
      const message = `Temporal ended the run ${JSON.stringify(this.runId)} without a result: ${cause.cause?.message ?? cause.message}`;
      throw new PactError("run_terminated", message, { cause });
    }
  }

  #execution(id: string | undefined): RemoteRun {
    return new RemoteRun(this.#client, this.runId, id);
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

export function isOpen({ closeTime, status }: Execution): boolean {
  return closeTime === undefined || status.name === "CONTINUED_AS_NEW";
}

function falseIfClosed(thrown: unknown): false {
  if (thrown instanceof sdk.WorkflowNotFoundError) return false;
  throw thrown;
}

function grpcCodeOf(thrown: unknown): number | undefined {
  const { cause } = thrown as Error;
  return sdk.isGrpcServiceError(cause) ? cause.code : undefined;
}

function failureOf(thrown: unknown): InstanceType<typeof sdk.ApplicationFailure> | undefined {
  const { cause } = thrown as Error;
  return cause instanceof sdk.ApplicationFailure ? cause : undefined;
}

function detailOf<Value>(thrown: unknown): Value | undefined {
  const [detail] = failureOf(thrown)?.details ?? [];
  return typeof detail === "string" ? unpack<Value>(detail) : undefined;
}
