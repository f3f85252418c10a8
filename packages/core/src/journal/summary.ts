// What is known of a run without reading its records, and how runs are listed.

export const RUN_STATUSES = ["running", "interrupted", "suspended", "completed", "failed", "cancelled"] as const;

/** `interrupted` is a run that was running when its owner's lease ended. */
export type RunStatus = (typeof RUN_STATUSES)[number];

/** What a run is created with. */
export interface NewRun {
  readonly runId: string;
  /** The name of the root graph. */
  readonly graph: string;
  readonly labels: Readonly<Record<string, string>>;
  /** The thread that it is a turn of. */
  readonly thread?: string;
}

/** What a journal knows of a run without reading its records. Times are in epoch milliseconds. */
export interface RunSummary extends NewRun {
  readonly status: RunStatus;
  /** The time of the last record that it was created with. */
  readonly createdAt: number;
  /** The time of its last record. */
  readonly updatedAt: number;
  /** How many records it has. */
  readonly length: number;
}

/** Whether a run has neither gone on nor been replaced between two of its summaries. */
export function isUnchanged(before: RunSummary, now: RunSummary): boolean {
  return now.length === before.length && now.createdAt === before.createdAt && now.updatedAt === before.updatedAt;
}

/** Selects runs, newest first. */
export interface RunQuery {
  readonly status?: readonly RunStatus[] | undefined;
  readonly updatedBefore?: number | undefined;
  /** Only runs of the root graph with this name. */
  readonly graph?: string | undefined;
  /** Only runs that have all of these labels. */
  readonly labels?: Readonly<Record<string, string>> | undefined;
  /** Only the turns of this thread. */
  readonly thread?: string | undefined;
  /** Lets the journal leave out runs that have completed, or whose last append said `needsNobody`. */
  readonly mayNeedSomebody?: boolean | undefined;
  /** The `next` of the page before: a whole number in decimal, whose meaning is up to the journal. */
  readonly cursor?: string | undefined;
  readonly limit: number;
}

/** Part of a listing. `next` is there when more may follow. */
export interface Page<Item> {
  readonly items: readonly Item[];
  readonly next?: string;
}
