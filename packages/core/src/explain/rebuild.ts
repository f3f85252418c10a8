// Works out what a visit asked of its model, for a run that did not store that.
import type { ModelRequest } from "../capability/model.ts";
import type { Registry } from "../capability/registry.ts";
import { PactError } from "../errors.ts";
import { hasEffect, nodesByPath } from "../graph/plan.ts";
import { clearToRun } from "../graph/preflight.ts";
import { programOf, type Sealed } from "../graph/seal.ts";
import type { JournalRecord } from "../journal/record.ts";
import { replay, type StoredPlan } from "../journal/replay.ts";
import { RUN_LIMITS } from "../limits.ts";
import { sourcesOfVisit } from "../scheduler/taint/sources.ts";
import { Scope } from "../state/envelope.ts";
import type { Sources } from "../state/sources.ts";
import { graphChanged } from "../stored/migrate.ts";
import { readsOf } from "../stored/moment.ts";
import { SYSTEM_CLOCK } from "../time.ts";
import { Halt } from "../visit/halt.ts";
import type { VisitHost, VisitSite } from "../visit/host.ts";
import { runVisit } from "../visit/run-visit.ts";

const NOTHING = (): void => {};

/**
 * Runs the node of the last record again on what it read, and stops it at its first call, before that is made.
 * Nothing if the node has effects, or if that call is not one of a model.
 *
 * @example
 * const rebuilt = await rebuildRequest({ graph, registry }, runId, records.slice(0, visit.record + 1));
 * @throws `graph_changed` or `preflight_failed`.
 */
export async function rebuildRequest(
  { graph, registry }: { graph: Sealed; registry: Registry },
  runId: string,
  records: readonly JournalRecord[],
): Promise<{ model: string; request: ModelRequest } | undefined> {
  const { plan, code } = programOf(graph);
  let site: VisitSite | undefined;
  let sources: Sources;
  const { scheduler, stored } = replay(records, {
    observe(_record, frame, state, position) {
      const node = position === records.length - 1 ? nodesByPath(plan).get(frame.node.path) : undefined;
      if (node?.type !== "visit" || hasEffect(node)) return;
      const { path, parent, caught } = frame;
      sources = node.flow && sourcesOfVisit(state, frame);
      site = { node, path, parent, caught, view: new Scope(new Map(readsOf(frame))) };
    },
  });
  if (stored?.fingerprint !== graph.fingerprint) throw graphChanged(stored as StoredPlan, graph);
  if (site === undefined) return undefined;

  const halt = new Halt(true);
  let found: { model: string; request: ModelRequest } | undefined;
  const journal = { durable: true, mailbox: true };
  const host: VisitHost = {
    runId,
    registry,
    bindings: clearToRun(plan, { registry, journal }, scheduler.choices).bindings,
    limits: RUN_LIMITS,
    logger: undefined,
    clock: SYSTEM_CLOCK,
    isRecorded: true,
    idempotencyKeyOf: () => "",
    sourcesOf: () => sources,
    recordIntent: NOTHING,
    recordCall: NOTHING,
    checkBudget: NOTHING,
    spend: NOTHING,
    emit(event) {
      if (event.type !== "call-start") return;
      if (event.request && !halt.stopped) found = { model: event.capability.id, request: event.request };
      const stop = new PactError("boundary_violation", "A visit that is only rebuilt makes no calls.");
      halt.stop(stop, true);
      throw stop;
    },
  };
  await runVisit(host, site, code.ofVisit(site.node), halt);
  return found;
}
