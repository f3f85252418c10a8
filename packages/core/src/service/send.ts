// The command that sends a run a message.
import { topicsOf } from "../graph/plan.ts";
import { programOf, type Sealed } from "../graph/seal.ts";
import { announceMail } from "../journal/queue.ts";
import { withJournal } from "../journal/recorder.ts";
import { admit } from "../lifecycle/commands.ts";
import { limitsOf } from "../lifecycle/records.ts";
import type { RunLimits } from "../limits.ts";
import { MOST_UNREAD } from "../scheduler/taking.ts";
import { hasMail, messageMail } from "../stored/mail.ts";
import { graphChanged } from "../stored/migrate.ts";
import { checkMessage, type MessageFor } from "../visit/messages.ts";
import { look, ownGraph } from "./current-run.ts";
import type { Service } from "./service.ts";

export type Sending = MessageFor<unknown> & { runId: string; limits?: Partial<RunLimits>; signal?: AbortSignal };

/** Checks the message and leaves it in the run's mail. One whose id is there already is ignored. */
export async function sendMessage(service: Service, sealed: Sealed, message: Sending): Promise<void> {
  const { journal, clock } = service;
  const { runId, topic, id } = message;
  const run = await look(service, runId, sealed);
  const { scheduler, stored, entry } = run;
  const program = programOf(ownGraph(service, sealed, run) ?? sealed);
  const payload = await checkMessage(program, message, limitsOf(scheduler, message.limits));
  // During a deploy the sender may have a newer graph than the run, which does no harm while both have the topic.
  if (!topicsOf(stored.plan).includes(topic)) throw graphChanged(stored, sealed);
  message.signal?.throwIfAborted();

  const mail = messageMail(topic, payload, clock.now(), id);
  try {
    admit(run, "send");
  } catch (refusal) {
    // A webhook that is delivered twice must succeed twice, even if the first delivery has ended the run.
    if (await hasMail(journal, runId, [mail.id])) return;
    throw refusal;
  }
  const taken = [...(scheduler.taken?.values() ?? [])].reduce((sum, { count }) => sum + count, 0);
  await withJournal(() =>
    journal.mailbox.post(runId, [mail], { createdAt: entry.createdAt, most: taken + MOST_UNREAD }),
  );
  announceMail(journal.queue, runId);
}
