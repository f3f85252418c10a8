// Each frame holds these, so they take its type as a parameter instead of importing it.
import type { Message } from "./transition.ts";

/** Everything that takes the user's code. */
export type Command =
  /** Run the node, or apply the answer or message that it has. */
  | "visit"
  /** Make a question's prompt, or work out until when to sleep. */
  | "ask"
  /** Offer an open question to `onQuestion`. */
  | "listen"
  /** Evaluate the edge conditions of a node that has finished. */
  | "route"
  /** Fold the writes of a fork or subgraph into its graph. */
  | "merge";

/** One command for one frame. */
export interface JobAt<Frame> {
  readonly command: Command;
  readonly frame: Frame;
  /** Whether it changes something outside, so that it is seen through once it has begun. */
  readonly isEffect: boolean;
  /** The driver has been told to stop it. */
  stopped: boolean;
  /** It has also been told to abort the node's signal. */
  aborted: boolean;
  /** The driver's own means of stopping it. */
  handle: unknown;
}

/** What is under way at a frame. The dispatcher keeps it so that it need walk only where something has happened. */
export class Activity<Frame> {
  /** The job that the driver has for this very frame. */
  job: JobAt<Frame> | undefined = undefined;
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
  /** In a race: a poll has allowed it to apply its answer or message. */
  woken = false;
  /** The message that it has taken, until that is stored. */
  taking: Message | undefined = undefined;
}

/** What is under way among the branches of a fork. */
export class BranchActivity<Frame> {
  /** A failure is on its way into the journal, so nothing in the fork may start. */
  halted = false;
  /** How many branches have something under way. */
  busy = 0;
  /** The branches in which something has happened since the last walk. */
  changed: Frame[] | undefined = undefined;
  /** The idle branches that hold a doubt. Undefined before the first walk. */
  inDoubt: Set<Frame> | undefined = undefined;
  /** The position of the first branch that no walk has reached. */
  cursor = 0;
  /** In a race: how long after it could have ended the last wait was woken. See `RaceOrder`. */
  lag = 0;
}
