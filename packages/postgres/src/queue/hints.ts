// Hints between processes, by NOTIFY. Those who listen also poll, so nothing here reports a failure.
import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { localHints, type RunQueue } from "pactgraph/store";
import type { Database } from "../database.ts";
import { PREPARED } from "../statements.ts";
import { type ListeningPool, listening } from "./listener.ts";

/** A payload must stay under 8,000 bytes. */
const MOST_PER_PAYLOAD = 800;

export function postgresHints(pool: ListeningPool, db: Database): Pick<RunQueue, "notify" | "listen"> {
  const channel = async (): Promise<string> => `pactgraph_${crc32(await db.schema())}`;
  const sender = randomUUID();
  const local = localHints();
  const unsent = new Set<string>();
  let isSending = false;
  const join = listening(pool, db.timeoutMs, channel, (payload) => {
    const [from, ...keys] = payload.split(" ");
    if (from !== sender) for (const key of keys) local.notify(key);
  });

  /** Apart from the writes that they tell of, since NOTIFY holds a lock on the whole server until its commit ends. */
  async function send(): Promise<void> {
    isSending = true;
    while (unsent.size > 0) {
      // Hints come in bursts, and what this process does about them goes first.
      await setImmediate();
      const keys = [...unsent].slice(0, MOST_PER_PAYLOAD);
      for (const key of keys) unsent.delete(key);
      await channel()
        .then((name) =>
          db.query("SELECT FROM pg_catalog.pg_notify($1, $2)", [name, [sender, ...keys].join(" ")], PREPARED),
        )
        .catch(() => unsent.clear());
    }
    isSending = false;
  }

  return {
    notify(topic, options) {
      local.notify(keyOf(topic));
      if (options?.isLocal) return;
      unsent.add(keyOf(topic));
      if (!isSending) void send();
    },
    listen(topic, heard, options) {
      const stop = local.listen(keyOf(topic), heard);
      if (options?.isLocal) return stop;
      const leave = join();
      return () => {
        stop();
        leave();
      };
    },
  };
}

function keyOf(topic = ""): string {
  return crc32(topic).toString(36);
}
