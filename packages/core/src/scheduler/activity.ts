import type { Frame } from "./frame.ts";
import type { Job } from "./job.ts";
import type { Message } from "./transition.ts";

/** What is under way at a frame. The dispatcher keeps it so that it need walk only where something has happened. */
export class Activity {
  /** The job that the driver has for this very frame. */
  job: Job | undefined = undefined;
  /** How many of its transitions are on their way into the journal. */
  recording = 0;
  /** Counts what is under way or waits for room, at it or anywhere inside it. */
  busy = 0;
  /** Something has happened at it or inside it since the last walk. */
  changed = false;
  /** Observers have been told that it started, and not yet that it ended. */
  announced = false;
  /** The dispatcher has taken note of its open wait. */
  noted = false;
  /** Its question has gone to `onQuestion`. */
  offered = false;
  /** In a race: its turn has come to apply its answer or message. */
  woken = false;
  /** The message whose taking is being recorded. */
  taking: Message | undefined = undefined;
}

/** What is under way among the branches of a fork. */
export class BranchActivity {
  /** A failure is on its way into the journal, so nothing in the fork may start. */
  halted = false;
  /** How many branches have something under way. */
  busy = 0;
  /** The branches in which something has happened since the last walk. */
  changed: Frame[] | undefined = undefined;
  /** The branches that have nothing under way but a doubt. Nothing before the first walk. */
  inDoubt: Set<Frame> | undefined = undefined;
  /** The position of the first branch that no walk has reached. */
  cursor = 0;
  /** In a race: how late the run was for the last wait that it woke. */
  lag = 0;
}
