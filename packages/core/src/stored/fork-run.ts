import { PactError } from "../errors.ts";
import { hasEffect, needsIntent } from "../graph/plan.ts";
import { type Program, programOf, type Sealed } from "../graph/seal.ts";
import { wholeLease } from "../journal/complete.ts";
import { findPosition, type Position } from "../journal/history.ts";
import type { Journal, RunSummary } from "../journal/journal.ts";
import type { JournalRecord } from "../journal/record.ts";
import { withJournal } from "../journal/recorder.ts";
import { replay, type StoredPlan } from "../journal/replay.ts";
import { ended, forked, limitsOf } from "../lifecycle/records.ts";
import { BY, ID, LABELS, type RunLimits } from "../limits.ts";
import { checkOptions, type Rules, rule } from "../options.ts";
import { randomUUID } from "../platform.ts";
import { allFrames, childrenOf, type Frame, type VisitFrame } from "../scheduler/frame.ts";
import { lineagesOf } from "../scheduler/identity.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import type { Pairs } from "../scheduler/transition.ts";
import { isPlainObject } from "../state/containers.ts";
import type { KeyDefinition } from "../state/key.ts";
import { findRepeat } from "../state/transforms.ts";
import { checkInput } from "../visit/input.ts";
import { quote } from "../wording.ts";
import { graphChanged } from "./migrate.ts";
import { readWhole } from "./read-run.ts";
import { STORED_RUN } from "./run-rules.ts";
import { refusesOrigin } from "./thread/carry.ts";

/** What `forkRun` is given. */
export interface ForkOptions {
  journal: Journal;
  /** The run to fork. It is not changed. */
  runId: string;
  at: Position;
  /** Default: a random UUID. */
  newRunId?: string;
  /** New values for keys of the root graph. They get the origin `input`. */
  edits?: Readonly<Record<string, unknown>>;
  /** The copy's own. It has none of its parent's. */
  labels?: Readonly<Record<string, string>>;
  /** Lets the copy start the effects that its parent had not. By default each effect is in doubt before it runs. */
  live?: boolean;
  by?: string;
  limits?: Partial<RunLimits>;
}

const FORK: Rules<ForkOptions> = {
  // The options with which a run is driven may be passed here too.
  ...rule.known("registry", "logger", "onEvent", "onQuestion", "clock"),
  journal: STORED_RUN.journal,
  runId: STORED_RUN.runId,
  at: rule.any,
  newRunId: ID,
  edits: rule.any,
  labels: LABELS,
  live: rule.flag,
  by: BY,
  limits: STORED_RUN.limits,
};

/**
 * Copies a run up to a position into a new, suspended run. `resume` then drives it.
 *
 * @example
 * const copy = await forkRun(sealed, { journal, runId, at: { step: 3 }, edits: { tone: "warm" } });
 * await resume(sealed, { journal, runId: copy.runId });
 * @throws `run_not_found`, `run_exists`, `position_not_found`, `graph_changed`, `edit_refused`, and `input_invalid`
 * for an edit that misses its schema.
 */
export async function forkRun(sealed: Sealed, options: ForkOptions): Promise<RunSummary> {
  checkOptions(options, FORK, ["journal", "runId"]);
  const token = randomUUID();
  const { journal, runId: parent, newRunId: runId = token, by } = options;
  const { summary, records } = await readWhole(journal, parent);
  const { step, length } = findPosition(records, options.at);
  const inherited = records.slice(0, length);

  const edits = await checkEdits(sealed, inherited, options);
  const repeats = effectsAfter(records, length);
  const at = journal.now();
  const copy = { parent, step, token, edits, repeats, ...(!options.live && { holdsEffects: true as const }) };
  return withJournal(async () => {
    const run = { runId, graph: summary.graph, labels: { ...options.labels } };
    const lease = await wholeLease(() => journal.create(run, [...inherited, forked(copy, at, by)]));
    try {
      await lease.append([ended({ status: "suspended" }, at)], { sync: true, status: "suspended", last: true });
    } finally {
      await lease.release();
    }
    return journal.summary(runId);
  });
}

/**
 * The nodes whose effects the parent started beyond the position. A replay-safe effect counts too:
 * it may be safe only through its idempotency key, and the copy has other keys.
 */
function effectsAfter(records: readonly JournalRecord[], length: number): string[] {
  const lineages: string[] = [];
  let seen = 1;
  const { scheduler: last } = replay(records, {
    observe(record, frame, state) {
      if (++seen <= length) return;
      if (record.type === "forked") lineages.push(...record.repeats);
      if (frame.type === "visit" && record.type !== "routed" && hasEffect(frame.node)) {
        lineages.push(...lineagesOf(state, frame));
      }
    },
  });
  // A replay-safe effect records no intent, so it may be under way wherever the parent was stopped or still runs.
  for (const frame of last.end?.status === "suspended" ? [] : nextVisits(last, last.root)) {
    if (hasEffect(frame.node) && !needsIntent(frame.node)) lineages.push(...lineagesOf(last, frame));
  }
  return [...new Set(lineages)];
}

/** The unfinished visits that a run can reach without another record. */
function nextVisits(scheduler: Scheduler, frame: Frame): VisitFrame[] {
  if (frame.outcome !== undefined) return [];
  if (frame.type === "visit") return [frame];
  scheduler.begin(frame);
  const children =
    frame.type === "fork"
      ? [...frame.unfinishedPositions()].map((position) => frame.branch(position))
      : childrenOf(frame);
  return children.flatMap((child) => nextVisits(scheduler, child));
}

async function checkEdits(
  sealed: Sealed,
  inherited: readonly JournalRecord[],
  options: ForkOptions,
): Promise<Pairs<unknown>> {
  const { edits = {} } = options;
  if (isPlainObject(edits) && Object.keys(edits).length === 0) return [];
  const replayed = replay(inherited);
  const stored = replayed.stored as StoredPlan;
  if (stored.fingerprint !== sealed.fingerprint) throw graphChanged(stored, sealed);

  // Edits are checked as the input of a graph that would take any of its keys.
  const { plan, code } = programOf(sealed);
  const open: Program = {
    code,
    plan: { ...plan, reads: plan.keys.map(({ name }) => ({ key: name, optional: true })) },
  };
  const checked = await checkInput(open, edits, limitsOf(replayed.scheduler, options.limits), false);

  const fixed = fixedKeys(inherited);
  for (const [key, value] of checked) {
    if (refusesOrigin(plan, key, "input")) {
      throw new PactError("origin_forbidden", `${quote(key)} cannot be edited: it does not accept the origin "input".`);
    }
    if (fixed.has(key)) throw new PactError("edit_refused", `${quote(key)} cannot be edited here: ${fixed.get(key)}`);
    const { schema } = code.ofGraph(plan).keys.get(key) as KeyDefinition;
    const before = replayed.scheduler.root.scope.get(key)?.value;
    const repeat = await findRepeat(schema, edits[key], value, () => [{ schema, value: before }]);
    if (repeat) {
      const remedy = "Give that part as it was before the transform.";
      throw new PactError("input_invalid", `The edit of ${quote(key)} ${repeat}. ${remedy}`);
    }
  }
  return checked;
}

/** The keys that something inherited relies on, each with the reason. */
function fixedKeys(inherited: readonly JournalRecord[]): Map<string, string> {
  let fixed = new Map<string, string>();
  const { scheduler } = replay(inherited, {
    observe(record, frame) {
      if (record.type === "migrated") {
        const renames = new Map(record.keys);
        fixed = new Map([...fixed].map(([key, reason]) => [renames.get(key) ?? key, reason]));
      } else if (record.type === "answered") {
        const reason = `the answer to node ${quote(frame.path)} was given for its earlier value. Fork before that question.`;
        for (const key of keysSeenBy(frame)) fixed.set(key, reason);
      }
    },
  });
  for (const { node, begun, path } of allFrames(scheduler.root)) {
    if (node.type === "map" && begun)
      fixed.set(node.over, `the map ${quote(path)} is running over it. Fork before the map.`);
  }
  return fixed;
}

function keysSeenBy(frame: Frame): string[] {
  const keys = [...frame.node.reads.map(({ key }) => key), ...(frame.node.flow?.shows ?? [])];
  for (let around = frame.parent; around; around = around.parent)
    if (around.node.type === "map") keys.push(around.node.over);
  return keys;
}
