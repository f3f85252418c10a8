// One visit on a worker, under the same contract and by the same code as in a single process.
import { DefiniteError, type PactError, type Registry, type RunLimits, type RunOptions, type Usage } from "pactgraph";
import { blame, needsIntent, reviveError, storeError } from "pactgraph/internal/scheduler";
import {
  addUsage,
  applying,
  type Body,
  type Emit,
  finishing,
  type Halt,
  keyOfIdentity,
  NO_USAGE,
  perform,
  pick,
  type Reservation,
  recheck,
  refuseSpending,
  reserveSlot,
  Scope,
  type VisitCode,
  type VisitHost,
  type VisitPlan,
  type VisitSite,
} from "pactgraph/internal/visit";
import { pack } from "../payload.ts";
import type { Place, VisitEnd, VisitJob } from "../protocol.ts";
import type { Held } from "./shelf.ts";

/** What a worker brings to a job. */
export interface Bench {
  readonly runId: string;
  readonly held: Held;
  readonly limits: RunLimits;
  readonly registry: Registry;
  readonly logger: RunOptions["logger"];
  readonly emit: Emit | undefined;
  /** Stops when the run asks, and when Temporal has given this worker up. */
  readonly halt: Halt;
}

export function siteOf({ held }: Bench, place: Place): { site: VisitSite; code: VisitCode } {
  const { path, parent, entries, caught } = place;
  const node = held.nodes.get(place.node) as VisitPlan;
  const site = { node, path, parent: { type: parent }, view: new Scope(new Map(entries)), caught };
  return { site, code: held.code.ofVisit(node) };
}

export async function readsOf(code: VisitCode, site: VisitSite, limits: RunLimits): Promise<Record<string, unknown>> {
  const state = pick(site.view, site.node.reads);
  await recheck(code, site, state, limits);
  return Object.freeze(state);
}

class Host implements VisitHost {
  readonly runId: string;
  readonly limits: RunLimits;
  readonly registry: Registry;
  readonly bindings: VisitHost["bindings"];
  readonly emit: Emit | undefined;
  readonly logger: VisitHost["logger"];
  usage: Usage = NO_USAGE;
  fatal: PactError | undefined;
  readonly #job: VisitJob;
  readonly #halt: Halt;

  constructor(bench: Bench, job: VisitJob) {
    this.runId = bench.runId;
    this.limits = bench.limits;
    this.registry = bench.registry;
    this.bindings = bench.held.placing.bindings;
    this.emit = bench.emit;
    this.logger = bench.logger;
    this.#job = job;
    this.#halt = bench.halt;
  }

  idempotencyKeyOf(): string {
    return keyOfIdentity(this.#job.identity);
  }

  checkBudget({ path }: VisitSite): void {
    const { spent, maxTokens } = this.#job;
    this.fatal ??= refuseSpending(path, addUsage(spent, this.usage), maxTokens);
    if (this.fatal === undefined) return;
    this.#halt.stop(this.fatal);
    throw this.fatal;
  }

  spend(_: VisitSite, usage: Usage): void {
    this.usage = addUsage(this.usage, usage);
  }
}

export async function visit(bench: Bench, job: VisitJob): Promise<VisitEnd> {
  const { site, code } = siteOf(bench, job.place);
  const { halt, limits, emit } = bench;
  const host = new Host(bench, job);
  const { kind } = site.node;
  let effectStarted = false;
  const end = (transition: VisitEnd["transition"]): VisitEnd => ({
    transition,
    effectStarted,
    usage: host.usage,
    fatal: host.fatal && storeError(host.fatal),
  });
  let reserved: Reservation | undefined;
  let ended: VisitEnd;

  emit?.({ type: "node-start", node: site.path, kind });
  try {
    const state = await readsOf(code, site, limits);
    if (needsIntent(site.node)) reserved = await reserveSlot(host, site, halt);
    if (halt.stopped) throw halt.reason;
    effectStarted = needsIntent(site.node);
    const body = job.answer ? applying(code, job.answer.value) : (code.spec.run as Body);
    ended = end(finishing(code, site, await perform(host, site, code, body, state, halt, reserved), limits, true));
    // Found out here, a result that cannot be sent is a refused write like any other.
    pack({ value: ended }, "its result");
  } catch (thrown) {
    const error = sendable(site.path, thrown);
    if (effectStarted && !(thrown instanceof DefiniteError)) ended = end({ type: "doubted", cause: error });
    else ended = end(halt.stopped && !effectStarted ? undefined : { type: "failed", error });
  } finally {
    reserved?.free?.();
  }
  emit?.({ type: "node-end", node: site.path, kind, ...statusOf(ended) });
  return ended;
}

const LONGEST_MESSAGE = 10_000;

/** An error must arrive even where its evidence is too large to. */
export function sendable(node: string, thrown: unknown): ReturnType<typeof storeError> {
  const error = storeError(blame(node, thrown));
  const brief = { code: error.code, message: error.message.slice(0, LONGEST_MESSAGE), node };
  try {
    // With room to spare for what travels beside it.
    pack([{ ...error, ...brief }, " ".repeat(LONGEST_MESSAGE)], "its error");
    return { ...error, ...brief };
  } catch {
    return brief;
  }
}

type Status = { status: "completed" | "failed" | "waiting" | "stopped"; outcome?: string; error?: PactError };

function statusOf({ transition }: VisitEnd): Status {
  switch (transition?.type) {
    case "finished":
      return { status: "completed", outcome: transition.outcome };
    case "failed":
      return { status: "failed", error: reviveError(transition.error) };
    case "doubted":
      return { status: "waiting", error: reviveError(transition.cause) };
    default:
      return { status: "stopped" };
  }
}
