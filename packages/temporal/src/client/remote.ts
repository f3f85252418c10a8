// One run on the server, with Temporal's errors turned into Pactgraph's.
import type { Client, WorkflowExecutionDescription, WorkflowHandle } from "@temporalio/client";
import { type Entry, type GraphPlan, PactError, type Run, type Sealed, type Waiting } from "pactgraph";
import { quote, refusal, reviveError, type StoredError } from "pactgraph/internal/scheduler";
import { adopt, differences, envelopeOf, keyOfIdentity, RUN_LIMITS, Scope, toFields } from "pactgraph/internal/visit";
import { type Packed, pack, unpack } from "../payload.ts";
import {
  type Amendment,
  DECIDE,
  type Opening,
  type Outcome,
  PLAN,
  PROGRESS,
  type Progress,
  REMAINS,
  RESUMING_WORKFLOW,
  type Remains,
  type Report,
  WAITING,
  WORKFLOW,
} from "../protocol.ts";
import { sdk } from "../sdk.ts";

/** The run's own limits are applied on a worker. This pass only names what could not be sent there. */
const SENDABLE = { valueDepth: RUN_LIMITS.valueDepth * 4, valueBytes: Infinity };

/** A query that a dying worker took is never answered, and is not offered to another. */
const POLL_DEADLINE_MS = 10_000;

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

  async expect(sealed: Sealed): Promise<WorkflowExecutionDescription> {
    const found = await this.find();
    if (found.memo?.fingerprint === sealed.fingerprint) return found;
    const changes = differences(await this.#query<GraphPlan>(PLAN), sealed.plan);
    const issues = changes.map((message) => ({ code: "graph_changed", message, blocking: true }));
    throw refusal(
      "graph_changed",
      "The graph has changed since this run started. Resume it with the graph that it had.",
      issues,
    );
  }

  async decide(decisions: Amendment): Promise<void> {
    const what = "The answers and resolutions";
    const packed = pack(adopt(decisions, SENDABLE, "What was given to the run", this.runId), what);
    try {
      await this.#handle.executeUpdate(DECIDE, { args: [packed] });
    } catch (thrown) {
      if (thrown instanceof sdk.WorkflowNotFoundError) {
        throw new PactError("answer_stale", `The run ${quote(this.runId)} has ended. Nothing was recorded.`);
      }
      const error = detailOf<StoredError>(thrown);
      throw error ? reviveError(error) : thrown;
    }
  }

  remains(): Promise<Remains> {
    return this.#query<Remains>(REMAINS);
  }

  /** Starts the execution that follows `ended`. Only one call ever can, and any other throws `run_busy`. */
  async succeed(ended: WorkflowExecutionDescription, opening: Opening): Promise<void> {
    try {
      await this.#client.workflow.execute(RESUMING_WORKFLOW, {
        taskQueue: ended.taskQueue,
        workflowId: `pactgraph-resume-${ended.runId}`,
        workflowIdReusePolicy: "REJECT_DUPLICATE",
        args: [this.runId, pack(opening, "The state that the run would be resumed from")],
        memo: ended.memo ?? {},
      });
    } catch (cause) {
      if (!(cause instanceof sdk.WorkflowExecutionAlreadyStartedError)) throw cause;
      const message = `Another call has resumed the run ${quote(this.runId)} first, so this one recorded nothing.`;
      throw new PactError("run_busy", `${message} Call resume again to follow it.`, { cause });
    }
  }

  async cancel(): Promise<void> {
    await this.#handle.cancel().catch((thrown) => {
      // It has ended already.
      if (!(thrown instanceof sdk.WorkflowNotFoundError)) throw thrown;
    });
  }

  async waiting(): Promise<Waiting[]> {
    return (await this.#query<Waiting[]>(WAITING)).map(withKey);
  }

  progress(signal: AbortSignal): Promise<Progress> {
    const ask = (): Promise<Progress> => this.#client.withAbortSignal(signal, () => this.#query<Progress>(PROGRESS));
    return this.#client.withDeadline(Date.now() + POLL_DEADLINE_MS, ask);
  }

  /** Waits for the workflow to close, through every continue-as-new. */
  async finalReport(signal?: AbortSignal): Promise<Report> {
    const result = (): Promise<Packed<Report>> => this.#handle.result();
    try {
      return unpack<Report>(await (signal ? this.#client.withAbortSignal(signal, result) : result()));
    } catch (cause) {
      if (!(cause instanceof sdk.WorkflowFailedError)) throw cause;
      const report = detailOf<Report>(cause);
      if (report) return report;
      const message = `Temporal ended the run ${quote(this.runId)} without a result: ${cause.cause?.message ?? cause.message}`;
      throw new PactError("run_terminated", message, { cause });
    }
  }

  /** Throws for a run that no worker would admit. */
  toRun({ entries, visits, checkpoints, usage, ending }: Report): Run {
    const envelope = envelopeOf(new Scope(new Map<string, Entry>(entries)));
    const common = { runId: this.runId, envelope, visits: toFields(visits), checkpoints, usage };
    switch (ending.status) {
      case "refused":
        throw reviveError(ending.error);
      case "failed":
        return { ...common, status: "failed", error: reviveError(ending.error) };
      case "suspended":
        return { ...common, status: "suspended", waiting: ending.waiting.map(withKey) };
      default:
        return { ...common, ...ending };
    }
  }

  async #query<Value>(name: string): Promise<Value> {
    const outcome = unpack(await this.#handle.query<Packed<Outcome<Value>>>(name));
    if ("error" in outcome) throw reviveError(outcome.error);
    return outcome.value;
  }
}

/** The workflow's sandbox has no hash function. */
function withKey(item: Waiting): Waiting {
  return item.kind === "in-doubt" ? { ...item, idempotencyKey: keyOfIdentity(item.idempotencyKey) } : item;
}

function detailOf<Value>(thrown: unknown): Value | undefined {
  const { cause } = thrown as Error;
  const [detail] = (cause instanceof sdk.ApplicationFailure && cause.details) || [];
  return typeof detail === "string" ? unpack<Value>(detail) : undefined;
}
