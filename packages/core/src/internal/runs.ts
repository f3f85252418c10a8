// Internal: for Pactgraph's own client and worker of a journal's runs, and outside the compatibility promise.
export type { Awaitable } from "../awaitable.ts";
export { onAbort } from "../driver/abort.ts";
export { resultOf } from "../driver/drive.ts";
export { keptOptions } from "../driver/options.ts";
export { resumeOwned } from "../driver/resume.ts";
export { announceMail, isServed, localHints } from "../journal/queue.ts";
export { withJournal } from "../journal/recorder.ts";
export { type Ending, endingAtRest, hasLooseEnds, isOverForGood } from "../scheduler/ending.ts";
export type { Queued } from "../scheduler/scheduler.ts";
export { firstDue, openWaits } from "../scheduler/waking.ts";
export { type LoadedRun, loadRun } from "../stored/load.ts";
export {
  type CancelRequest,
  cancelMail,
  type Delivery,
  decisionMail,
  decisionMailId,
  mailQuery,
  openMail,
  readMail,
} from "../stored/mail.ts";
export { waitingIn } from "../stored/read-run.ts";
export { postMessage } from "../stored/send.ts";
export { filledKeys } from "../stored/thread/carry.ts";
export { Turn } from "../stored/thread/turn.ts";
export { threadsOf } from "../stored/thread/values.ts";
export { SYSTEM_CLOCK, toMilliseconds } from "../time.ts";
