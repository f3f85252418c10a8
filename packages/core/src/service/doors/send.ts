import { programOf, type Sealed } from "../../graph/seal.ts";
import type { Journal } from "../../journal/journal.ts";
import type { RunLimits } from "../../limits.ts";
import { checkOptions } from "../../options.ts";
import { refuseOtherRun, STORED_RUN } from "../../stored/run-rules.ts";
import type { Clock } from "../../time.ts";
import { MESSAGE, type MessageFor } from "../../visit/messages.ts";
import { type Sending, sendMessage } from "../send.ts";
import { serviceOf } from "../service.ts";

/** Where a message goes. */
export interface SendOptions {
  journal: Journal;
  runId: string;
  /** Gives the time at which it counts as sent. */
  clock?: Clock;
  /** By default the run's own. */
  limits?: Partial<RunLimits>;
}

/** It runs no node, so the options that `execute` and `resume` are given do no harm here. */
const SEND = { ...STORED_RUN, ...MESSAGE };

/**
 * Stores a message for a run, whose next `receive` node of that topic takes it. It runs no node and needs no lease.
 *
 * @example
 * await send(order, { journal, runId: "order-7", topic: "delivered", payload: { by: "Ana" }, id: "evt_81" });
 * @throws `options_invalid`, `topic_unknown`, `payload_invalid`, `run_not_found`, `run_ended`,
 * `graph_changed` if the run's own graph lacks the topic, or `limit_exceeded` past 10,000 unread messages. Nothing is
 * stored then.
 */
export async function send<I, O, E extends string, Messages>(
  sealed: Sealed<I, O, E, Messages>,
  options: SendOptions & MessageFor<NoInfer<Messages>>,
): Promise<void> {
  programOf(sealed);
  checkOptions(options as unknown as SendOptions & MessageFor<unknown>, SEND, ["runId", "journal"]);
  const given = { ...options } as unknown as SendOptions & Sending & { thread?: string };
  await refuseOtherRun(given.journal, given.runId, given);
  await sendMessage(serviceOf(given.journal, given), sealed, given);
}
