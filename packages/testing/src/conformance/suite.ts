import { checkOptions, rule } from "pactgraph/authoring";
import { checkJournal, type Journal } from "pactgraph/store";
import { claims } from "./claims.ts";
import { damage } from "./damage.ts";
import { interleaving } from "./interleaving.ts";
import { listing } from "./listing.ts";
import { mail } from "./mail.ts";
import { notes } from "./notes.ts";
import { opening } from "./opening.ts";
import { overtaking } from "./overtaking.ts";
import { expiry, ownership, SHORT_LEASE_MS } from "./ownership.ts";
import { queue } from "./queue.ts";
import { runs } from "./runs.ts";
import { snapshots } from "./snapshots.ts";
import { storage } from "./storage.ts";
import { threads } from "./threads.ts";

/** Long enough that no case sees it run out. */
const LONG_LEASE_MS = 600_000;

const OF_RUNS = [storage, listing, ownership, interleaving, overtaking, runs];
const OF_PARTS = [snapshots, mail, threads, notes, queue, claims];

/** One check of a journal, for any test runner. `run` rejects if the journal fails it. */
export interface ConformanceCase {
  readonly name: string;
  readonly run: () => Promise<void>;
}

type Opened = Journal & { close?(): unknown };

/**
 * The cases that every journal must pass. Each calls `open` for an empty journal, and closes it if it has `close`.
 * A journal that lacks a member fails them all.
 * `damageLabels` adds a case: it overwrites the labels that the open journal has stored for a run with some text.
 *
 * @example
 * for (const { name, run } of journalConformance(({ leaseMs }) => myJournal({ leaseMs }))) test(name, run);
 *
 * @throws `options_invalid`. A case's `run` rejects if the journal fails it.
 */
export function journalConformance(
  open: (options: { leaseMs: number }) => Opened | Promise<Opened>,
  options: { damageLabels?: (runId: string, text: string) => unknown } = {},
): ConformanceCase[] {
  checkOptions(options, { damageLabels: rule.function });
  const { damageLabels } = options;
  return [opening, ...OF_RUNS, ...OF_PARTS, damageLabels ? damage(damageLabels) : {}, expiry].flatMap((cases) =>
    Object.entries(cases).map(([name, check]) => ({
      name,
      async run() {
        const journal = await open({ leaseMs: cases === expiry ? SHORT_LEASE_MS : LONG_LEASE_MS });
        try {
          checkJournal(journal);
          if (cases !== opening) await journal.open();
          await check(journal);
        } finally {
          await journal.close?.();
        }
      },
    })),
  );
}
