// Carries out jobs that arrive as plain data, under the same contracts and by the same code as in a single process.
import { addUsage, NO_USAGE, type Usage } from "../capability/model.ts";
import type { PactError } from "../errors.ts";
import { changesOutside, type GraphPlan, type NodePlan, nodesByPath, type VisitPlan } from "../graph/plan.ts";
import type { Program } from "../graph/seal.ts";
import { visitKey } from "../journal/keys.ts";
import { refuseSpending } from "../scheduler/bounds.ts";
import type { VisitEnd, WaitOpening } from "../scheduler/job.ts";
import { endByThrowing, viewAfter } from "../scheduler/results.ts";
import type { Change, RecordedCall, Transition, TransitionOf } from "../scheduler/transition.ts";
import { Scope } from "../state/envelope.ts";
import { SYSTEM_CLOCK } from "../time.ts";
import { checkDecision } from "../visit/decisions.ts";
import { createEmit, emitStart, type RunEvent, statusAfter } from "../visit/events.ts";
import { foldMerge } from "../visit/fold.ts";
import { Halt } from "../visit/halt.ts";
import type { VisitHost, VisitSite } from "../visit/host.ts";
import { chooseRoute } from "../visit/route.ts";
import { runVisit } from "../visit/run-visit.ts";
import { openWait } from "../visit/waits.ts";
import type { Order, Place } from "./orders.ts";

/** What a worker brings to the jobs of one run. */
export interface Worker extends Program, Pick<VisitHost, "runId" | "bindings" | "limits" | "registry" | "logger"> {
  readonly onEvent: ((event: RunEvent) => void) | undefined;
}

/** How a visit and its run reach each other. */
export interface Line {
  /** Resolves if the visit is to stop. A worker that shuts down sees its effects through, and hands other visits back. */
  readonly stopped: Promise<{ readonly byShutdown: boolean }>;
  /** Resolves once the run has the call on record. */
  recordCall(call: RecordedCall): Promise<void>;
  /** Throws if the result cannot be sent, which then counts like any other refused write. */
  checkResult(end: VisitEnd): unknown;
}

export class RemoteJobs {
  readonly #worker: Worker;

  constructor(worker: Worker) {
    this.#worker = worker;
  }

  hasNode(path: string): boolean {
    return nodesByPath(this.#worker.plan).has(path);
  }

  async visit({ place, identity, answer, spent, maxTokens, sources }: Order["visit"], line: Line): Promise<VisitEnd> {
    const { code, runId, onEvent, logger } = this.#worker;
    const site = { ...this.#site(place), answer };
    const halt = new Halt(true);
    void line.stopped.then(({ byShutdown }) => {
      halt.stop(new DOMException("The visit was stopped.", "AbortError"), !(byShutdown && changesOutside(site.node)));
    });
    const emit = createEmit(runId, onEvent, logger);
    let usage: Usage = NO_USAGE;
    let fatal: PactError | undefined;
    const host: VisitHost = {
      ...this.#worker,
      emit,
      clock: SYSTEM_CLOCK,
      isRecorded: true,
      hasBudget: maxTokens !== undefined,
      idempotencyKeyOf: () => visitKey(identity),
      sourcesOf: () => sources,
      // That the job was handed out is on record already.
      recordIntent() {},
      recordCall: (_, call) => line.recordCall(call),
      checkBudget() {
        fatal ??= refuseSpending(site.path, addUsage(spent, usage), maxTokens);
        if (fatal === undefined) return;
        halt.stop(fatal, false);
        throw fatal;
      },
      spend(_, more) {
        usage = addUsage(usage, more);
      },
    };

    const named = { node: site.path, kind: site.node.kind };
    const work = (): Promise<VisitEnd> => runVisit(host, site, code.ofVisit(site.node), halt);
    let end = await (emit ? emitStart(emit, { type: "node-start", ...named })(work) : work());
    const finished = end.transition?.type === "finished" ? end.transition : undefined;
    try {
      if (finished) await line.checkResult(end);
    } catch (thrown) {
      end = endByThrowing(site, thrown, end.effectStarted, false, finished?.took);
    }
    emit?.({ type: "node-end", ...named, ...statusAfter(end.transition) });
    // Only a thread keeps half a reply, and a distant run has none.
    return { ...end, said: undefined, usage, fatal: fatal ?? end.fatal };
  }

  async ask(place: Place): Promise<WaitOpening> {
    const site = this.#site(place);
    return openWait(this.#worker.code.ofVisit(site.node), site, this.#worker.limits);
  }

  route({ graph, place, outcome }: Order["route"]): number {
    const around = this.#node(graph) as GraphPlan;
    const site = this.#site(place);
    const position = around.nodes.indexOf(site.node);
    return chooseRoute(this.#worker.code.ofGraph(around), { ...site, position, outcome });
  }

  /**
   * What `route` will give once the visit at `place` is committed, which spares the run a job. Nothing if the edge has
   * no conditions, or if only that job can tell.
   */
  routeAfter(graph: string, place: Place, transition: TransitionOf<"finished">): number | undefined {
    const around = this.#node(graph) as GraphPlan;
    const code = this.#worker.code.ofGraph(around);
    const { node, path, view: before } = this.#site(place);
    const { outcome, changes } = transition;
    const position = around.nodes.indexOf(node);
    if (!code.conditions[position]?.[node.outcomes.indexOf(outcome)]?.length) return undefined;
    // A key that the node only writes may have been sent as null, in place of its value.
    const isKnown = ({ key }: { key: string }): boolean =>
      before.get(key)?.value !== null || [...node.reads, ...changes].some((known) => known.key === key);
    const view = node.writes.every(isKnown) ? viewAfter(node, before, transition) : undefined;
    try {
      return view && chooseRoute(code, { node, path, position, outcome, view });
    } catch {
      // The visit's result must be recorded first. The job will then report this failure.
      return undefined;
    }
  }

  merge({ graph, place, writes }: Order["merge"]): Promise<Change[]> {
    const { code, limits } = this.#worker;
    return foldMerge(code.ofGraph(this.#node(graph) as GraphPlan), this.#site(place).view, writes, limits);
  }

  check(decision: Order["check"][number]): Promise<Transition[]> {
    const site = this.#site(decision.place);
    return checkDecision(this.#worker.code.ofVisit(site.node), site, decision, this.#worker.limits);
  }

  #node(path: string): NodePlan {
    return nodesByPath(this.#worker.plan).get(path) as NodePlan;
  }

  #site({ node, path, parent, entries, caught }: Place): VisitSite {
    const view = new Scope(new Map(entries));
    return { node: this.#node(node) as VisitPlan, path, parent: { type: parent }, view, caught };
  }
}
