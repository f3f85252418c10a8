// Small typed nodes for the tests of waits, and a run "r" on a fake clock.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  DefiniteError,
  type Duration,
  execute,
  type Graph,
  graph,
  type Journal,
  key,
  memoryJournal,
  type Node,
  node,
  PURE,
  type ResumeOptions,
  type Run,
  race,
  readRun,
  resume,
  type Sealed,
  seal,
  send,
} from "pactgraph";
import { human, receive, sleep } from "pactgraph/nodes";
import { sqliteJournal } from "pactgraph/sqlite";
import { fakeClock } from "pactgraph/testing";
import { onTestFinished } from "vitest";
import { z } from "zod";

export const state = {
  log: key(z.array(z.string()), { default: [], reduce: (log, more) => void log.push(...more) }),
  items: key(z.array(z.string()), { default: ["a", "b"] }),
  item: key(z.string()),
  word: key(z.string()),
};
export const EFFECT = { sideEffectClass: "external", idempotency: "single-shot" } as const;
export const START = Date.UTC(2030, 0, 1);
export const HOUR = 3_600_000;
export const hours = (count: number) => new Date(START + count * HOUR);

export const say = (word: string, work: (signal: AbortSignal) => unknown = () => {}, contract = {}) =>
  node(state, {
    writes: ["log"],
    contract: { ...PURE, ...contract },
    async run(_, { exit, signal }) {
      await work(signal);
      return exit.done({ log: [word] });
    },
  });

/** A single-shot node that writes nothing, so that it can also be an undo. */
export const effect = (work: () => unknown) =>
  node(state, {
    contract: EFFECT,
    async run(_, { exit }) {
      await work();
      return exit.done();
    },
  });

export function refuse(): never {
  throw new DefiniteError("Refused.");
}
export const failing = (after?: Promise<unknown>) => say("never", () => Promise.resolve(after).then(refuse));
export const nap = (duration: Duration) => sleep(state, { for: duration });

const hearing = { payload: z.string(), writes: ["log"] } as const;
export const hear = (topic: string) =>
  receive(state, { ...hearing, topic, apply: (word, { exit }) => exit.done({ log: [word] }) });
export const hearWithin = (topic: string, within: Duration) =>
  receive(state, { ...hearing, topic, within, apply: (word, { exit }) => exit.done({ log: [word] }) });

const asking = { ask: () => "Well?", answer: z.string(), writes: ["log"] } as const;
export const ask = human(state, { ...asking, apply: (word, { exit }) => exit.done({ log: [word] }) });
export const askWithin = (within: Duration) =>
  human(state, { ...asking, within, apply: (word, { exit }) => exit.done({ log: [word] }) });

type Step = Node<unknown, unknown, "done">;
type More = { undo?: Record<string, Node<object, object, "done">>; onError?: Record<string, string> };

/** A graph that visits the nodes one after another. */
export function steps(nodes: Record<string, Step>, more: More = {}) {
  const names = Object.keys(nodes);
  const edges = Object.fromEntries(names.map((name, place) => [name, names[place + 1] ?? "done"]));
  return graph(state, { name: "steps", output: ["log"], nodes, start: names[0] as string, edges, ...more });
}

/** A graph of one node. */
export const only = (first: Step, more: More = {}) =>
  graph(state, { name: "only", output: ["log"], nodes: { first }, start: "first", edges: { first: "done" }, ...more });

/** A graph of one race, which ends whichever branch wins. */
export function firstOf(branches: Record<string, Step>) {
  const first = Object.fromEntries(Object.keys(branches).map((name) => [name, "done" as const]));
  const nodes = { first: race(branches) };
  return graph(state, { name: "firstOf", output: ["log"], nodes, start: "first", edges: { first } });
}

export function temporarySqlite() {
  const folder = mkdtempSync(join(tmpdir(), "pactgraph-"));
  const journal = sqliteJournal(join(folder, "runs.db"));
  onTestFinished(() => {
    journal.close();
    rmSync(folder, { recursive: true });
  });
  return journal;
}

export function runOf(root: Graph<unknown, unknown, string>, journal: Journal = memoryJournal()) {
  const sealed = seal(root) as Sealed<object, unknown, string>;
  const clock = fakeClock(START);
  const options = { journal, runId: "r", clock };
  return {
    sealed,
    options,
    clock,
    journal,
    start: (more: Partial<ResumeOptions> = {}) => execute(sealed, {}, { ...options, ...more }),
    resume: (more: Partial<ResumeOptions> = {}) => resume(sealed, { ...options, ...more }),
    send: (topic: string, payload: unknown, id?: string) =>
      send(sealed, { ...options, topic, payload, ...(id !== undefined && { id }) }),
    read: () => readRun(journal, "r"),
  };
}

export const logOf = (run: Pick<Run, "envelope">) => run.envelope.get("log")?.value;
export const waitingOf = (run: Run) => (run.status === "suspended" ? run.waiting : []);
export const answering = (run: Run, value: unknown) => ({ answers: { [waitingOf(run)[0]?.id ?? ""]: { value } } });
export const resolving = (run: Run, action: "retry" | "complete" | "fail") => ({
  resolutions: { [waitingOf(run)[0]?.id ?? ""]: { action } },
});
