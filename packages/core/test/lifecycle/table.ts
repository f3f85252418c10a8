// The lifecycle's specification: what each command does to a run in each phase, whichever door it comes through.
//
// The run follows ./graph.ts. Unless it is queued or over, it has an open question, an effect in doubt, and a node
// that waits for a message. `resolve` retries the effect, and `migrate` resumes the run with the graph's next version.
//
// A resume of a run that is stopping only finishes the cancel, since its caller may not know of that.
//
// A cell holds an error code, and then nothing may be stored and no effect may happen. Or it holds the phase that the
// run comes to rest in once a worker has done what it can, followed by every effect on the way there.

export const COMMANDS = [
  "answer",
  "resolve",
  "send",
  "cancel",
  "cancelForGood",
  "resume",
  "wake",
  "migrate",
  "delete",
] as const;
export type Command = (typeof COMMANDS)[number];

const ENDED = "run_ended";
const BUSY = "run_busy";
const STALE = "answer_stale";

/** It is `run_ended` through a door that only stores the resolution, since no worker would act on it. */
const ifResumed = (cell: string): string => `if resumed: ${cell}`;

// biome-ignore format: it is a table
const TABLE = {
  //              answer         resolve                      send             cancel         cancelForGood  resume            wake              migrate           delete
  queued:        [STALE,         STALE,                       "waiting charge thank", "cancelled", "closed", "waiting charge", "waiting charge", "waiting charge", "gone"],
  running:       ["waiting pay", "waiting charge",            "waiting thank", "cancelled",   "undoing",     BUSY,             "waiting",        BUSY,             BUSY],
  interrupted:   ["waiting pay", "waiting charge",            "waiting thank", "cancelled",   "undoing",     "waiting",        "waiting",        "waiting",        "gone"],
  waiting:       ["waiting pay", "waiting charge",            "waiting thank", "cancelled",   "undoing",     "waiting",        "waiting",        "waiting",        "gone"],
  stopping:      [ENDED,         ENDED,                       "cancelled",     "cancelled",   "undoing",     "cancelled",      "cancelled",      "cancelled",      "gone"],
  failed:        [ENDED,         ifResumed("waiting charge"), "failed",        "failed",      "undoing",     "waiting",        "failed",         "waiting",        "gone"],
  aborted:       [ENDED,         ifResumed("waiting charge"), "aborted",       "aborted",     "undoing",     "waiting",        "aborted",        "waiting",        "gone"],
  cancelled:     [ENDED,         ENDED,                       "cancelled",     "cancelled",   "undoing",     "waiting",        "cancelled",      "waiting",        "gone"],
  undoing:       [ENDED,         "closed refund",             ENDED,           "undoing",     "undoing",     "undoing",        "undoing",        "undoing",        "gone"],
  "undo-failed": [ENDED,         ifResumed("closed refund"),  ENDED,           "undo-failed", "undo-failed", "undoing",        "undo-failed",    "undoing",        "gone"],
  closed:        [ENDED,         ENDED,                       ENDED,           "closed",      "closed",      ENDED,            "closed",         ENDED,            "gone"],
  completed:     [STALE,         STALE,                       ENDED,           "completed",   "completed",   "completed",      "completed",      "completed",      "gone"],
};

export type Phase = keyof typeof TABLE;
export const PHASES = Object.keys(TABLE) as Phase[];

/** The only ways in which doors may differ. */
export interface Manner {
  /** Its answers and resolutions come with a resume. */
  resumes?: boolean;
  /** It can only drive the run itself, so it cannot leave a decision to an owner. */
  drives?: boolean;
  /** Its resume leaves the run to the workers, so it can wait for one that is at the run, or has yet to stop it. */
  joins?: boolean;
}

export type Expected = { refusal: string } | { phase: string; effects: string[] };

export function expectedOf(phase: Phase, command: Command, { resumes, drives, joins }: Manner = {}): Expected {
  let cell = TABLE[phase][COMMANDS.indexOf(command)] as string;
  if (cell.startsWith(ifResumed(""))) cell = resumes ? cell.slice(ifResumed("").length) : ENDED;
  if (phase === "running" && drives && (command === "answer" || command === "resolve")) cell = BUSY;
  if ((phase === "running" || phase === "stopping") && joins && command === "resume") cell = "waiting";
  const [first = "", ...effects] = cell.split(" ");
  return [ENDED, BUSY, STALE].includes(first) ? { refusal: first } : { phase: first, effects };
}
