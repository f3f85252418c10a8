import type { Sealed } from "../graph/seal.ts";
import { checkJournal } from "../journal/complete.ts";
import type { Journal } from "../journal/journal.ts";
import { type Rule, rule } from "../options.ts";
import { type Clock, SYSTEM_CLOCK } from "../time.ts";

export const DEFAULT_POLL_MS = 250;
export const POLL_MS: Rule = rule.whole(1, 3_600_000);

/** What every command works with, whichever door it came through. */
export interface Service {
  readonly journal: Journal;
  readonly clock: Clock;
  /** Other versions of graphs, for their schemas. */
  readonly graphs: readonly Sealed[];
  readonly pollMs: number;
}

export function serviceOf(journal: Journal, options: Partial<Omit<Service, "journal">>): Service {
  checkJournal(journal);
  // Machines disagree about the time, so the store's clock decides when a run is due and whether an answer is late.
  const { clock = { ...SYSTEM_CLOCK, now: () => journal.now() }, graphs = [], pollMs = DEFAULT_POLL_MS } = options;
  return { journal, clock, graphs, pollMs };
}
