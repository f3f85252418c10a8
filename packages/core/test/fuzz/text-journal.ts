import { decodeRecord, type Journal } from "pactgraph";

/** A journal whose run has these texts for records, as in a user's own store with no checksums. Appends are dropped. */
export function textJournal(like: Journal, texts: readonly string[]): Journal {
  const lease = { ttlMs: Infinity, append() {}, renew() {}, release() {} };
  return {
    durable: like.durable,
    create: (...args) => like.create(...args),
    delete: (runId) => like.delete(runId),
    list: (query) => like.list(query),
    acquire: () => lease,
    summary: async (runId) => ({ ...(await like.summary(runId)), length: texts.length }),
    read: (_, skip = 0) => texts.slice(skip).map(decodeRecord),
  };
}
