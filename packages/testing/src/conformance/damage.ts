import assert from "node:assert/strict";
import { listed, refuses, start } from "./moves.ts";
import type { Cases } from "./samples.ts";

/** Only the store's author knows how to damage it. */
export function damage(damageLabels: (runId: string, text: string) => unknown): Cases {
  return {
    async "refuses a run with damaged labels, and still lists and deletes it"(journal) {
      const labels = { team: "a" };
      for (const runId of "abc") await (await start(journal, { runId, labels })).release();
      for (const text of ["{", "", "null", "[]", "7", '{"team":"a"']) {
        await damageLabels("b", text);
        await refuses("journal_unreadable", () => journal.summary("b"));
        assert.deepEqual(await listed(journal), [..."cba"]);
        const others = (await listed(journal, { labels, limit: 1 })).filter((runId) => runId !== "b");
        assert.deepEqual(others, [..."ca"]);
      }
      await journal.delete("b");
      assert.deepEqual(await listed(journal), [..."ca"]);
    },
  };
}
