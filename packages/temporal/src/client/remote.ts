// One run on the server, with Temporal's errors turned into Pactgraph's.
import type { Client, WorkflowExecutionDescription, WorkflowHandle } from "@temporalio/client";
import { type GraphPlan, PactError, type Sealed } from "pactgraph";
import { hasCode } from "pactgraph/authoring";
import type { Phase, Report, StoredError } from "pactgraph/internal";
import { admit, graphChanged, reviveError, sendableCopy } from "pactgraph/internal";
import { upgradeReport } from "../formats/format-1.ts";
import { packInput } from "../formats/input.ts";
import { type Packed, pack, unpack } from "../payload.ts";
import type { Calls, Memo, Outcome, Queries, TurnedAway, WorkflowInput } from "../protocol.ts";
import { outOfUpdates, RESUMING_WORKFLOW, TURNED_AWAY, WORKFLOW, wireName } from "../protocol.ts";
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

export class RemoteRun {
  readonly runId: string;
  readonly #client: Client;

  constructor(client: Client, runId: string) {
    this.runId = runId;
    this.#client = client;
  }

  /** The run's latest execution. Throws `run_not_found`. */
  async find(): Promise<Execution> {
    const found = await this.#handle().describe().catch(falseIfClosed);
    if (found && found.type === WORKFLOW) return found as Execution;
    throw new PactError("run_not_found", `There is no run ${JSON.stringify(this.runId)} in this Temporal namespace.`);
  }

  /** As `find`, and throws `graph_changed` unless the run has this very graph, or one that `willDo` accepts. */
  async expect(sealed: Sealed, willDo?: "any version" | ((plan: GraphPlan) => boolean)): Promise<Execution> {
    const found = await this.find();
    const { graph, fingerprint } = found.memo;
    if (willDo === "any version" ? graph === sealed.plan.graph : fingerprint === sealed.fingerprint) return found;
    const plan = await this.query("plan");
    if (typeof willDo === "function" && willDo(plan)) return found;
    throw graphChanged({ plan, fingerprint }, sealed, "Use the graph that it was started with.");
  }

  /** How a closed execution has left the run. Throws `run_terminated` if Temporal itself ended it. */
  async ended(execution: Execution): Promise<{ runId: string; phase: Phase; ending: Report["ending"] }> {
    const { ending } = await this.finalReport(undefined, execution.runId);
    const phase = ending.status === "completed" ? ending.status : await this.query("phase", execution);
    return { runId: this.runId, phase, ending };
  }

  decide(request: Calls["decide"]): Promise<UpdateReply> {
    const packed = pack(sendableCopy(request, this.runId), "The answers and resolutions");
    return this.#update("decide", packed).catch((thrown) => {
      // A query can show a question before the workflow task that opens it has run, and Temporal hands that task its
      // Updates before its results. The refusal has completed the task, so a second one is final.
      if (hasCode(thrown, "answer_stale")) return this.#update("decide", packed);
      throw thrown;
    });
  }

  /** This and `cancel` say whether the run was still open to take the call. */
  async send(message: Calls["send"]): Promise<boolean> {
    return (await this.#update("send", pack(message, "The message"))) !== "closed";
  }

  async cancel(request: Calls["cancel"]): Promise<boolean> {
    try {
      await this.#handle().signal(wireName("cancel"), pack(request, "The cancel"));
      return true;
    } catch (thrown) {
      if (grpcCodeOf(thrown) !== OUT_OF_SIGNALS) return falseIfClosed(thrown);
    }
    // Tool calls have used up the signals. Temporal's own request has no limit, but cannot say that it is final. So it
    // only stops the run, and the caller must make that final once the run has ended.
    await this.#handle().cancel().catch(falseIfClosed);
    return !request.final || !admit({ runId: this.runId, phase: await this.query("phase") }, "cancelForGood");
  }

  async #update(name: keyof Calls, packed: string): Promise<UpdateReply> {
    try {
      await this.#handle().executeUpdate(wireName(name), { args: [packed] });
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

  /** Starts the execution that follows `ended`, and gives its id. Only one call ever can. Others wait, and get nothing. */
  async startSuccessor(ended: Execution, input: WorkflowInput): Promise<string | undefined> {
    const workflowId = `pactgraph-resume-${ended.runId}`;
    try {
      return await this.#client.workflow.execute(RESUMING_WORKFLOW, {
        taskQueue: ended.taskQueue,
        workflowId,
        workflowIdReusePolicy: "REJECT_DUPLICATE",
        args: [this.runId, packInput(input, "The state that the run would be resumed from")],
        memo: ended.memo,
      });
    } catch (thrown) {
      if (!(thrown instanceof sdk.WorkflowExecutionAlreadyStartedError)) throw thrown;
      await this.#client.workflow.result(workflowId);
      return undefined;
    }
  }

  /** Asks one execution, by default the latest. */
  async query<Name extends keyof Queries>(
    name: Name,
    execution?: Execution,
    tries = QUERY_TRIES,
  ): Promise<Queries[Name]> {
    const ask = (): Promise<Packed<Outcome<Queries[Name]>>> => this.#handle(execution?.runId).query(wireName(name));
    try {
      const outcome = unpack(await this.#client.withDeadline(Date.now() + QUERY_DEADLINE_MS, ask));
      if ("error" in outcome) throw reviveError(outcome.error);
      return outcome.value;
    } catch (thrown) {
      if (tries > 1 && sdk.isGrpcDeadlineError(thrown)) return this.query(name, execution, tries - 1);
      throw thrown;
    }
  }

  /** Nothing while no worker is up, which a run outlasts. Waiting for the result reports all other trouble. */
  progress(signal?: AbortSignal): Promise<Queries["progress"] | undefined> {
    return this.#until(signal, () => this.query("progress", undefined, 1)).catch((thrown) =>
      thrown instanceof PactError ? Promise.reject(thrown) : undefined,
    );
  }

  /** Waits for an execution to close, by default the latest, and through every continue-as-new. */
  async finalReport(signal?: AbortSignal, executionId?: string): Promise<Report> {
    try {
      return upgradeReport(unpack(await this.#until(signal, () => this.#handle(executionId).result())));
    } catch (cause) {
      signal?.throwIfAborted();
      if (!(cause instanceof sdk.WorkflowFailedError)) throw cause;
      const report = detailOf<Report>(cause);
      if (report) return upgradeReport(report);
      const message = `Temporal ended the run ${JSON.stringify(this.runId)} without a result: ${cause.cause?.message ?? cause.message}`;
      throw new PactError("run_terminated", message, { cause });
    }
  }

  async #until<Value>(signal: AbortSignal | undefined, call: () => Promise<Value>): Promise<Value> {
    // The SDK listens only for an abort that is yet to come.
    signal?.throwIfAborted();
    return signal ? this.#client.withAbortSignal(signal, call) : call();
  }

  #handle(executionId?: string): WorkflowHandle {
    return this.#client.workflow.getHandle(this.runId, executionId);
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
