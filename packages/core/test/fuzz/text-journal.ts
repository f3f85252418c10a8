import { decodeRecord, type Journal } from "pactgraph";

/** A journal whose run has these texts for records, as in a user's own store with no checksums. Appends are dropped. */
export function textJournal(like: Journal, texts: readonly string[]): Journal {
  const writes = { append() {}, renew() {}, release() {}, delete() {}, saveSnapshot() {} };
  const lease = { ttlMs: Infinity, writesBehind: false, turn: undefined, ...writes };
  return {
    ...like,
    readSnapshot: () => undefined,
    acquire: () => lease,
    summary: async (runId) => ({ ...(await like.summary(runId)), length: texts.length }),
    read: (_, skip = 0) => texts.slice(skip).map(decodeRecord),
  };
}
