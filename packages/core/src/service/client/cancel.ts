import { hasCode } from "../../errors.ts";
import type { Lease } from "../../journal/journal.ts";
import { announceMail } from "../../journal/queue.ts";
import type { JournalRecord } from "../../journal/record.ts";
import { withJournal } from "../../journal/recorder.ts";
import { hasLooseEnds } from "../../scheduler/ending.ts";
import { type CancelRequest, cancelMail } from "../../stored/mail.ts";
import { Turn } from "../../stored/thread/turn.ts";
import { type Client, isOpen, look, type Standing } from "./client.ts";

/** The request goes by mail, which reaches any owner. A run that has none is then stopped here, unless that takes code. */
export async function cancel(client: Client, runId: string, request: CancelRequest): Promise<void> {
  const { journal, clock } = client;
  const standing = await look(client, runId);
  if (!canCancel(standing, request.final)) return;
  const { scheduler, entry } = standing;
  try {
    await withJournal(() => journal.mailbox.post(runId, [cancelMail(scheduler, request)], entry));
  } catch (error) {
    if (hasCode(error, "run_ended")) return;
    throw error;
  }

  await ifFree(client, runId, async (lease, now) => {
    const { root, carried } = now.scheduler;
    const { cancel: asked } = now.mail;
    if (asked === undefined || !canCancel(now, asked.final) || root.exit !== undefined) return;
    if (request.inTurn && !carried) return;
    const turn = Turn.of(journal, lease, now.entry);
    // A turn that has ended gets back in line for its undoing.
    if (asked.final && hasLooseEnds(now.scheduler)) return turn?.open(now.scheduler, true);
    await turn?.leave(now.scheduler);
    const at = clock.now();
    const records: JournalRecord[] = [
      { type: "cancelled", at, final: asked.final, ...(asked.by !== undefined && { by: asked.by }) },
      { type: "ended", at, status: "cancelled" },
    ];
    await lease.append(records, { sync: true, status: "cancelled" });
  });
  announceMail(journal.queue, runId);
  journal.queue.notify(runId);
}

function canCancel({ entry, scheduler }: Standing, final: boolean): boolean {
  if (entry.status === "completed" || scheduler.root.cancelled) return false;
  return final || (isOpen(entry) && !scheduler.stopping);
}

/** Does the work under the run's lease, and says whether it could have that. */
export async function ifFree(
  client: Client,
  runId: string,
  work: (lease: Lease, standing: Standing) => Promise<void>,
): Promise<boolean> {
  try {
    await withJournal(async () => {
      const lease = await client.journal.acquire(runId, { takeOver: false });
      try {
        await work(lease, await look(client, runId));
      } finally {
        await lease.release();
      }
    });
    return true;
  } catch (error) {
    if (hasCode(error, "run_busy")) return false;
    throw error;
  }
}
