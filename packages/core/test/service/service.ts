import type { Journal, Sealed } from "pactgraph";
import { type JournalWorkerOptions, journalRuns, journalWorker } from "pactgraph/runs";
import { fakeClock } from "pactgraph/testing";
import { onTestFinished } from "vitest";

/** A client of the journal on a fake clock, and a way to start workers that stop with the test. */
export function journalService(journal: Journal, graphs: Sealed[] = []) {
  const clock = fakeClock();
  async function serve(graphs: JournalWorkerOptions["graphs"], options: Partial<JournalWorkerOptions> = {}) {
    const worker = await journalWorker({ journal, graphs, clock, pollMs: 20, ...options });
    void worker.run();
    onTestFinished(worker.shutdown);
    return { stop: worker.shutdown };
  }
  return {
    journal,
    clock,
    serve,
    runs: journalRuns(journal, { graphs, clock, pollMs: 20 }),
    tick: () => clock.advance("1s"),
  };
}
