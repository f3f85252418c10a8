// A process that drives runs on the built package, as its parent orders.
import { appendFileSync } from "node:fs";
import { execute, type PactError, type ResumeOptions, resume, type Sealed, type Waiting } from "pactgraph";
import { type SqliteJournal, sqliteJournal } from "pactgraph/sqlite";
import { graphsThat } from "./graphs.ts";

export interface Order extends Pick<ResumeOptions, "runId" | "answers" | "resolutions" | "takeOver"> {
  call: "execute" | "resume" | "post";
  graph: keyof ReturnType<typeof graphsThat>;
  /** The time at which the run's clock stands. */
  now?: number;
  /** Once this node has had its effect, the process sends itself a signal, or without one stays in the node. */
  after?: { node: string; signal?: NodeJS.Signals };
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

async function obey({ call, graph, after, now, ...rest }: Order) {
  // A run waits while its disk is full, and warns of that. This one is then told to stop.
  const options = {
    ...rest,
    ...(now !== undefined && { clock: { now: () => now, setTimer: () => () => {} } }),
  };
  // Opened by the first order, so that workers can be made to open a file at the same moment.
  journal ??= sqliteJournal(db, { leaseMs });
  if (call === "post") {
    const mail = [{ id: `${process.pid}`, topic: "t", body: "" }];
    const posted = await journal.mailbox.post(options.runId, mail, await journal.summary(options.runId));
    return { status: posted ? "posted" : "taken", waiting: [] };
  }
  const sealed: Sealed = graphsThat(async (name) => {
    appendFileSync(log, `${options.runId}:${name}\n`);
    if (name !== after?.node) return;
    if (after.signal) process.kill(process.pid, after.signal);
    else await new Promise(() => {});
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
