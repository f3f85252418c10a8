// A process that drives runs on the built package, as its parent orders.
import { appendFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { execute, type PactError, type ResumeOptions, resume, type Sealed, type Waiting } from "pactgraph";
import { type SqliteJournal, sqliteJournal } from "pactgraph/sqlite";
import { graphsThat } from "./graphs.ts";

export interface Order extends Pick<ResumeOptions, "runId" | "answers" | "resolutions" | "takeOver"> {
  call: "execute" | "resume";
  graph: keyof ReturnType<typeof graphsThat>;
  /** Once this node has had its effect, the process sends itself a signal, or lingers. */
  after?: { node: string; signal?: NodeJS.Signals; lingerMs?: number };
}

export interface Reply {
  /** A run's status, or "thrown". */
  status: string;
  waiting: Waiting[];
  code?: string;
  message?: string;
}

const { db, log, leaseMs } = JSON.parse(process.argv[2] as string);
let journal: SqliteJournal | undefined;

async function obey({ call, graph, after, ...options }: Order) {
  // Opened by the first order, so that workers can be made to open a file at the same moment.
  journal ??= sqliteJournal(db, { leaseMs });
  const sealed: Sealed = graphsThat(async (name) => {
    appendFileSync(log, `${options.runId}:${name}\n`);
    if (name !== after?.node) return;
    if (after.signal) process.kill(process.pid, after.signal);
    else await setTimeout(after.lingerMs);
  })[graph];
  const run = await (call === "execute"
    ? execute(sealed, {}, { ...options, journal })
    : resume(sealed, { ...options, journal }));
  return {
    status: run.status,
    waiting: run.status === "suspended" ? run.waiting : [],
    ...(run.status === "failed" && { code: run.error.code, message: run.error.message }),
  };
}

process.on("message", (order: Order) => {
  void obey(order)
    .catch(({ code, message }: PactError) => ({ status: "thrown", waiting: [], code, message }))
    .then((reply) => process.send?.(reply));
});
process.send?.("ready");
