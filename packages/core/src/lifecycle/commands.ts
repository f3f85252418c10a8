// What each command gets in each phase. Every door asks here, in a journal and on Temporal, so no two can disagree.
import { PactError } from "../errors.ts";
import type { Decisions } from "../scheduler/decisions.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { quote } from "../wording.ts";
import type { CancelRequest, Phase } from "./phase.ts";

// biome-ignore format: they are the table's columns
const COMMANDS = [
  "answer", "resolve", "send", "cancel", "cancelForGood", "resume", "wake", "migrate", "delete",
] as const;

/** What can be asked of a stored run. To `wake` one is to go on with it as a worker does, which revives none. */
export type RunCommand = (typeof COMMANDS)[number];

const YES = "accepted";
/** There is nothing to do, which is no error. */
const NONE = "ignored";
/** Only as a part of a resume. Alone, it would not be acted on. */
const RESUME = "with-resume";
const ENDED = "run_ended";
const BUSY = "run_busy";
const STALE = "answer_stale";

type Verdict = typeof YES | typeof NONE | typeof RESUME | typeof ENDED | typeof BUSY | typeof STALE;

// biome-ignore format: it is a table
const VERDICTS: Record<Phase, readonly Verdict[]> = {
  //              answer  resolve  send   cancel  for good  resume  wake  migrate  delete
  queued:        [YES,    YES,     YES,   YES,    YES,      YES,    YES,  YES,     YES],
  running:       [YES,    YES,     YES,   YES,    YES,      BUSY,   NONE, BUSY,    BUSY],
  interrupted:   [YES,    YES,     YES,   YES,    YES,      YES,    YES,  YES,     YES],
  waiting:       [YES,    YES,     YES,   YES,    YES,      YES,    YES,  YES,     YES],
  stopping:      [ENDED,  ENDED,   YES,   NONE,   YES,      YES,    YES,  YES,     YES],
  failed:        [ENDED,  RESUME,  YES,   NONE,   YES,      YES,    NONE, YES,     YES],
  aborted:       [ENDED,  RESUME,  YES,   NONE,   YES,      YES,    NONE, YES,     YES],
  cancelled:     [ENDED,  ENDED,   YES,   NONE,   YES,      YES,    NONE, YES,     YES],
  undoing:       [ENDED,  YES,     ENDED, NONE,   NONE,     YES,    YES,  YES,     YES],
  "undo-failed": [ENDED,  RESUME,  ENDED, NONE,   NONE,     YES,    NONE, YES,     YES],
  closed:        [ENDED,  ENDED,   ENDED, NONE,   NONE,     ENDED,  NONE, ENDED,   YES],
  completed:     [STALE,  STALE,   ENDED, NONE,   NONE,     NONE,   NONE, NONE,    YES],
};

/** These take the run's lease, so the store refuses them with `run_busy` in any phase while someone else has it. */
const NEED_LEASE: readonly RunCommand[] = ["resume", "wake", "migrate", "delete"];

const RESUME_FIRST = " If it is to go on, resume it first.";
const FOR_GOOD = "was cancelled for good.";
const REASONS: Partial<Record<Phase, string>> = {
  running: "has another owner. Wait until it is done or its lease runs out, or take the run over.",
  stopping: `was cancelled.${RESUME_FIRST}`,
  failed: `has failed.${RESUME_FIRST}`,
  aborted: `was cancelled.${RESUME_FIRST}`,
  cancelled: `was cancelled.${RESUME_FIRST}`,
  undoing: FOR_GOOD,
  "undo-failed": `${FOR_GOOD} Resume it to finish its undoing.`,
  closed: FOR_GOOD,
  completed: "has completed.",
};

/** All that the table needs to know of a run. */
export interface RunInPhase {
  readonly runId: string;
  readonly phase: Phase;
}

function verdictOf(phase: Phase, command: RunCommand): Verdict {
  return VERDICTS[phase][COMMANDS.indexOf(command)] as Verdict;
}

/** Says whether the command has anything to do. Throws `run_ended`, `run_busy` or `answer_stale` if it is refused. */
export function admit({ runId, phase }: RunInPhase, command: RunCommand, withResume = false): boolean {
  const verdict = verdictOf(phase, command);
  if (verdict === NONE) return false;
  if (verdict === YES || (verdict === RESUME && withResume)) return true;
  const code = verdict === RESUME ? ENDED : verdict;
  throw new PactError(code, `Nothing was recorded. The run ${quote(runId)} ${REASONS[phase]}`);
}

/** As `admit`, for answers and resolutions that come together. It says whether there are any. */
export function admitDecisions(
  run: RunInPhase,
  { answers = {}, resolutions = {} }: Decisions,
  withResume = false,
): boolean {
  const hasAnswers = Object.keys(answers).length > 0 && admit(run, "answer", withResume);
  const hasResolutions = Object.keys(resolutions).length > 0 && admit(run, "resolve", withResume);
  return hasAnswers || hasResolutions;
}

/** The commands that would do something now, for whoever offers them to a person. */
export function acceptedCommands(phase: Phase, isOwned: boolean): RunCommand[] {
  return COMMANDS.filter(
    (command) => [YES, RESUME].includes(verdictOf(phase, command)) && !(isOwned && NEED_LEASE.includes(command)),
  );
}

/** What decides, besides its phase, whether a run that has no owner is to be woken. */
export interface Waking {
  readonly now: number;
  /** As the store has it. A turn that must wait for those before it has none. */
  readonly dueAt: number | undefined;
  readonly cancel: CancelRequest | undefined;
}

/** Mail revives no run that has stopped, and starts none before its time. Only a cancel is read sooner. */
export function shouldWake({ end }: Scheduler, phase: Phase, { now, dueAt = Infinity, cancel }: Waking): boolean {
  if (verdictOf(phase, "wake") !== YES) return false;
  if (end?.queued === undefined || Math.max(dueAt, end.queued.dueAt ?? 0) <= now) return true;
  return cancel !== undefined && !(cancel.inTurn && dueAt === Infinity);
}
