import type { Journal } from "pactgraph";
import { listing } from "./listing.ts";
import { expiry, ownership, SHORT_LEASE_MS } from "./ownership.ts";
import { runs } from "./runs.ts";
import type { Cases } from "./samples.ts";
import { storage } from "./storage.ts";

/** Long enough that no case sees it run out. */
const LONG_LEASE_MS = 600_000;

/** One check of a journal, for any test runner. `run` rejects if the journal fails it. */
export interface ConformanceCase {
  readonly name: string;
  readonly run: () => Promise<void>;
}

type Opened = Journal & { close?(): unknown };

/** The cases that every journal must pass. Each calls `open` for an empty journal, and closes it if it has `close`. */
export function journalConformance(
  open: (options: { leaseMs: number }) => Opened | Promise<Opened>,
): ConformanceCase[] {
  const prepare = (cases: Cases, leaseMs: number): ConformanceCase[] =>
    Object.entries(cases).map(([name, check]) => ({
      name,
      async run() {
        const journal = await open({ leaseMs });
        try {
          await check(journal);
        } finally {
          await journal.close?.();
        }
      },
    }));
  return [
    ...prepare({ ...storage, ...listing, ...ownership, ...runs }, LONG_LEASE_MS),
    ...prepare(expiry, SHORT_LEASE_MS),
  ];
}
