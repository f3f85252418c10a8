// What the result of a job means for the run. Whether a failure is a doubt is decided here, for every driver.
import { blame, DefiniteError, PactError } from "../errors.ts";
import { hasEffect, needsIntent, type VisitPlan } from "../graph/plan.ts";
import { ATTACHMENT } from "../graph/untrusted/facts.ts";
import type { View } from "../state/envelope.ts";
import { applyPatches } from "../state/patch.ts";
import { quote } from "../wording.ts";
import type { Driver } from "./driver.ts";
import type { Intent, ParentFrame, VisitFrame } from "./frame.ts";
import { lineagesOf, visitIdentity } from "./identity.ts";
import type { Job, JobResult, VisitEnd, WaitOpening } from "./job.ts";
import type { Scheduler } from "./scheduler.ts";
import { INTERRUPTED, isUnsettled } from "./status.ts";
import { describeCleared } from "./taint/clearing.ts";
import { filesMadeAt, refuseSteeredUrls } from "./taint/joined-files.ts";
import { holdUntrusted } from "./taint/tainted-effects.ts";
import { type Change, reviveError, type StoredError, type Transition, type TransitionOf } from "./transition.ts";
import { wouldUndo } from "./undo.ts";

/** What is to be recorded, and whether the run as a whole has failed. */
export interface Consequences {
  readonly transitions: readonly Transition[];
  readonly sync?: boolean;
  readonly fatal?: StoredError | undefined;
}

const NOTHING: Consequences = { transitions: [] };

/**
 * How a visit that threw ends. An effect may have happened despite the error, so it is in doubt unless that is a
 * `DefiniteError`.
 */
export function endByThrowing(
  { node, path }: Pick<VisitFrame, "node" | "path">,
  thrown: unknown,
  effectStarted: boolean,
  stopped: boolean,
  took: readonly string[] | undefined,
): VisitEnd {
  if (!effectStarted && stopped) return { transition: undefined, effectStarted };
  const error = blame(path, thrown);
  const inDoubt = effectStarted && needsIntent(node) && !(thrown instanceof DefiniteError);
  if (inDoubt) return { transition: { type: "doubted", cause: error }, effectStarted };
  return { transition: { type: "failed", error, ...(took?.length ? { took } : {}) }, effectStarted };
}

export function consequencesOf(scheduler: Scheduler, driver: Driver, job: Job, result: JobResult): Consequences {
  if (result === undefined) return NOTHING;
  const frame = job.frame as VisitFrame;
  if ("visit" in result)
    return withNotes(afterVisit(scheduler, driver, job, result.visit), scheduler, frame, result.visit);
  if ("choice" in result) return { transitions: [{ type: "routed", choice: result.choice }] };
  if ("changes" in result) return afterMerge(scheduler, driver, job, result.changes);
  if ("opening" in result) return { transitions: [openingOf(driver, frame, result.opening)], sync: true };
  if ("answer" in result) return { transitions: [result.answer], sync: true };
  if ("lost" in result) {
    const message = `node ${quote(frame.path)} was started, but its worker was lost before it gave a result (${result.lost}).`;
    const transition = { type: "doubted", cause: { code: "interrupted", message } } as const;
    return afterVisit(scheduler, driver, job, { transition, effectStarted: true });
  }
  if (job.stopped) return NOTHING;
  // Conditions and listeners belong to no node, so no error route can take their failure.
  if (job.command === "route" || job.command === "listen") return { transitions: [], fatal: result.error };
  return { transitions: [{ type: "failed", error: result.error }] };
}

function afterMerge(scheduler: Scheduler, driver: Driver, job: Job, changes: readonly Change[]): Consequences {
  const frame = job.frame as ParentFrame;
  const made = filesMadeAt(frame, changes);
  const error = refuseSteeredUrls(frame, made);
  if (error) return consequencesOf(scheduler, driver, job, { error });
  // A power cut must not give a race another winner, once the run has acted on the first.
  const sync = frame.node.type === "race";
  return { transitions: [{ type: "merged", changes, ...(made.length > 0 && { took: [ATTACHMENT] }) }], sync };
}

function afterVisit(scheduler: Scheduler, driver: Driver, job: Job, end: VisitEnd): Consequences {
  const frame = job.frame as VisitFrame;
  const { effectStarted, choice } = end;
  let { transition, fatal } = end;
  if (transition?.type === "finished") {
    const sync = frame.node.contract.checkpointPolicy === "required";
    return { transitions: choice === undefined ? [transition] : [transition, { type: "routed", choice }], fatal, sync };
  }
  if (transition?.type === "failed" && isUnsettled(frame)) {
    const { error } = transition;
    const mayHaveActed = frame.intent?.repeatable === "again" || (effectStarted && !error.definite);
    // The run was stopped, so record no failure. The intent stays if the effect may have happened: a resume repeats it,
    // and a final cancel asks a person.
    if (job.stopped) return { transitions: mayHaveActed ? [] : [{ type: "withdrawn" }], fatal };
    if (mayHaveActed && !frame.undoes && wouldUndo(scheduler, frame)) transition = { type: "doubted", cause: error };
  }
  const transitions: Transition[] = [];
  if (transition && (effectStarted || !job.stopped)) {
    // Temporal records no intent before an effect, since its history shows the start. Add one now, or a resume would
    // run the effect again.
    if (effectStarted && !frame.intent && needsIntent(frame.node)) transitions.push(intentOf(scheduler, driver, frame));
    transitions.push(transition);
    if (transition.type === "doubted" && !driver.canSuspend) fatal ??= doubtWithoutJournal(frame, transition.cause);
  } else if (frame.intent && frame.intent.repeatable !== "again") {
    transitions.push({ type: "withdrawn" });
  }
  return { transitions, fatal };
}

/**
 * Adds the tokens that a visit spent. In a thread, it also keeps a reply that was cut short, which the user has seen.
 */
function withNotes(consequences: Consequences, { carried }: Scheduler, frame: VisitFrame, end: VisitEnd): Consequences {
  const { usage, said, took, transition } = end;
  const hasNewWords = carried && said !== frame.said && transition?.type !== "finished";
  if (usage === undefined && !hasNewWords) return consequences;
  const notes: Transition[] = usage ? [{ type: "used", usage }] : [];
  if (hasNewWords) notes.push({ type: "said", text: said ?? "", ...(took && { took }) });
  return { ...consequences, transitions: [...notes, ...consequences.transitions] };
}

/** The state that the edge conditions of a visit will see. Nothing if it has none, or if only its commit can tell. */
export function viewForRoute({ frame, stopped }: Job, { transition, fatal }: VisitEnd): View | undefined {
  const { parent, node, view, undoes } = frame as VisitFrame;
  if (stopped || fatal || undoes || parent?.type !== "graph" || transition?.type !== "finished") return undefined;
  if (parent.linkOf(frame).routes[node.outcomes.indexOf(transition.outcome)]?.length === 1) return undefined;
  return viewAfter(node, view, transition);
}

/** The state once a visit in a graph is committed. Nothing if the visit evicts keys. */
export function viewAfter(node: VisitPlan, view: View, transition: TransitionOf<"finished">): View | undefined {
  if (transition.checkpoints?.some(({ evictMemory }) => evictMemory)) return undefined;
  return {
    sourcesOf: (key) => view.sourcesOf(key),
    get(key) {
      const change = transition.changes.find((written) => written.key === key);
      if (change === undefined) return view.get(key);
      const value = change.patches ? applyPatches(view.get(key)?.value, change.patches) : change.value;
      return { value, origin: node.origin };
    },
  };
}

export function intentOf(scheduler: Scheduler, driver: Driver, frame: VisitFrame): Transition {
  const idempotencyKey = driver.keyOf(visitIdentity(scheduler, frame));
  const intent = { type: "intended", id: driver.newId("d"), idempotencyKey, listsCalls: true } as const;
  return needsIntent(frame.node) ? intent : { ...intent, repeatable: true };
}

/** The record that opens a wait. It holds the due time, so that a restart does not start the timer again. */
export function openingOf(driver: Driver, frame: VisitFrame, { prompt: own, data, dueAt }: WaitOpening): Transition {
  const { node } = frame;
  const prompt = node.flow?.clears ? own + describeCleared(frame) : own;
  const at = driver.now();
  const due = dueAt ?? (node.waitMs === undefined ? undefined : at + node.waitMs);
  const id = driver.newId(prompt === undefined ? "w" : "q");
  const plain: Transition = prompt === undefined ? { type: "waited", id, at } : { type: "asked", id, prompt, at };
  const timed = due === undefined ? plain : { ...plain, dueAt: due };
  return timed.type === "asked" && data !== undefined ? { ...timed, data } : timed;
}

/**
 * Puts an effect in doubt before it starts, so that it waits for a person. That happens if untrusted content has
 * reached it, and in a copied run, which must not repeat its parent's effect.
 */
export function heldBack(scheduler: Scheduler, driver: Driver, frame: VisitFrame): Transition[] | undefined {
  const inCopy = scheduler.repeats && !frame.cleared && reasonToHold(scheduler, frame);
  const unseen = frame.node.flow && driver.canSuspend && holdUntrusted(scheduler, frame);
  const cause =
    inCopy && unseen ? { ...inCopy, message: `${inCopy.message} Also, ${unseen.message}` } : inCopy || unseen;
  return cause ? [intentOf(scheduler, driver, frame), { type: "doubted", cause }] : undefined;
}

function reasonToHold(scheduler: Scheduler, frame: VisitFrame): StoredError | undefined {
  const { path, undoes, node } = frame;
  const code = "started_by_parent";
  if (undoes?.inherited) {
    const message = `The visit of ${quote(undoes.path)} belongs to the run that this one was forked from, which may still need it or have undone it.`;
    return { code, message };
  }
  if (!undoes && lineagesOf(scheduler, frame).some((lineage) => scheduler.repeats?.has(lineage))) {
    return { code, message: `The run that this one was forked from had already started node ${quote(path)}.` };
  }
  if (!scheduler.holdsEffects || !hasEffect(node)) return undefined;
  const remedy = "Resolve it with retry to run it, or fork with live: true.";
  const message = `This run is a copy, so it has not started node ${quote(path)}, whose effect its parent may have too. ${remedy}`;
  return { code: "held_in_copy", message };
}

/** Each doubt takes only one resolution. If that one does not fit the graph, a new doubt lets a person try again. */
export function doubtAgain(driver: Driver, { path, intent }: VisitFrame): Transition[] {
  const message = `node ${quote(path)} was resolved with a result for another version of its graph. Resolve it again.`;
  return [
    { type: "intended", id: driver.newId("d"), idempotencyKey: (intent as Intent).idempotencyKey, listsCalls: true },
    { type: "doubted", cause: { code: "graph_changed", message } },
  ];
}

export function doubtWithoutJournal({ path: node, calls }: VisitFrame, stored: StoredError = INTERRUPTED): PactError {
  const error = reviveError(stored);
  const doubt = `node ${quote(node)} gave no result, so its effect may or may not have happened.`;
  const message = `${doubt} With a journal, the run would wait for a resolution. Cause: ${error.message}`;
  const details = calls ? { ...error.details, calls } : error.details;
  return new PactError("effect_in_doubt", message, {
    node,
    details,
    cause: error.code === "node_failed" ? error.cause : error,
  });
}

export function undoFailed({ path: node, undoes }: VisitFrame, failure: StoredError): PactError {
  const remedy = "Resume the run to go on undoing.";
  const message = `The visit of ${quote(undoes?.path)} could not be undone. ${remedy} Cause: ${failure.message}`;
  return new PactError("undo_failed", message, { node, details: failure.details, cause: reviveError(failure) });
}
