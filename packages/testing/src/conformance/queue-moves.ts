// What the cases do with a queue.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { Claim, ClaimQuery, Journal, ServedGraph } from "pactgraph/store";
import { EPOCH, record } from "./samples.ts";

export const SERVED: ServedGraph = { graph: "sample", fingerprint: "f1", adoptsBelow: 0 };
export const WORKER: string = randomUUID();
const NO_BOUNDS = { limit: 100, except: [], maxBytes: Number.MAX_SAFE_INTEGER, maxAttempts: Number.MAX_SAFE_INTEGER };

export async function add({ queue }: Journal, runId: string, dueAt = EPOCH, more = {}, mayQueue = true): Promise<void> {
  const run = { runId, graph: "sample", labels: {}, fingerprint: "f1", version: 1, ...more };
  await queue.add(run, [record(0)], { dueAt, queue: mayQueue });
}

export async function claim({ queue }: Journal, query: Partial<ClaimQuery> = {}): Promise<readonly Claim[]> {
  return queue.claim({ worker: WORKER, serves: [SERVED], now: EPOCH, ...NO_BOUNDS, ...query });
}

export async function claimOne(journal: Journal, query: Partial<ClaimQuery> = {}): Promise<Claim> {
  const claims = await claim(journal, query);
  assert.equal(claims.length, 1, "One run must be offered.");
  return claims[0] as Claim;
}

export const idsOf = (claims: readonly Claim[]): string[] => claims.map(({ entry }) => entry.runId);

export async function post(journal: Journal, runId: string, id: string): Promise<void> {
  await journal.mailbox.post(runId, [{ id, topic: "news", body: "" }], { createdAt: EPOCH });
}
