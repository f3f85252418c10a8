import { programOf, type Sealed } from "../../graph/seal.ts";
import { RUN_LIMITS, withLimits } from "../../limits.ts";
import { loadRun } from "../../stored/load.ts";
import { postMessage } from "../../stored/send.ts";
import { checkMessage, type MessageFor } from "../../visit/messages.ts";
import { type Client, entryOf } from "./client.ts";

export async function send(
  client: Client,
  sealed: Sealed,
  message: { runId: string } & MessageFor<unknown>,
): Promise<void> {
  const { journal, clock, graphs } = client;
  const entry = await entryOf(client, message.runId, true);
  const run = await loadRun(journal, entry.runId, { inHand: sealed, records: entry.records });
  const own = [sealed, ...graphs].find(({ fingerprint }) => fingerprint === run.stored.fingerprint) ?? sealed;
  const payload = await checkMessage(programOf(own), message, withLimits(RUN_LIMITS, run.scheduler.bounds?.limits));
  await postMessage(own, { ...message, payload, journal, clock }, run, entry);
}
