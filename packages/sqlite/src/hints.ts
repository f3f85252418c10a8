// SQLite cannot tell one process of another's write. But it counts such writes, and reading that count costs next to
// nothing, so a worker hears of them long before its next poll.
import { localHints, type RunQueue } from "pactgraph/store";
import type { Store } from "./store.ts";

const LOOK_MS = 20;

export function sqliteHints(store: Store): Pick<RunQueue, "notify" | "listen"> {
  const local = localHints();

  function foreignWrites(): unknown {
    try {
      return store.select<{ data_version: number }>("PRAGMA data_version")[0]?.data_version;
    } catch {
      // The worker's own poll reports a file that is closed or broken.
      return undefined;
    }
  }

  return {
    notify: local.notify,
    listen(topic, heard) {
      const stop = local.listen(topic, heard);
      if (topic !== undefined) return stop;
      let seen = foreignWrites();
      const timer = setInterval(() => {
        const before = seen;
        seen = foreignWrites();
        if (seen !== before) heard();
      }, LOOK_MS).unref();
      return () => {
        stop();
        clearInterval(timer);
      };
    },
  };
}
