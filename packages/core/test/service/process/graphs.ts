import { appendFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { graph, key, node, PURE, seal } from "pactgraph";
import { human, receive, sleep } from "pactgraph/nodes";
import { z } from "zod";
import { ask, listen, state } from "../graphs.ts";

/** Each of its two effects adds a line to the ledger, and takes a moment more to return. */
export function order(ledger: string) {
  const effect = (name: string) =>
    node(state, {
      reads: ["n"],
      contract: { sideEffectClass: "external", idempotency: "single-shot" },
      async run({ n }, { exit }) {
        appendFileSync(ledger, `${name} ${n}\n`);
        await pause(n % 20);
        return exit.done();
      },
    });
  return seal(
    graph(state, {
      name: "order",
      input: ["n"],
      output: ["verdict", "parcel"],
      nodes: {
        reserve: effect("reserve"),
        nap: sleep(state, { for: 50 }),
        listen: listen(),
        ask: ask(),
        pay: effect("pay"),
      },
      start: "reserve",
      edges: { reserve: "nap", nap: "listen", listen: "ask", ask: "pay", pay: "done" },
    }),
  );
}

/** Asks, and notes in the ledger whether it was answered within a day. */
export function deadline(ledger: string) {
  const note = (what: string) =>
    node(state, {
      reads: ["n"],
      contract: { sideEffectClass: "external", idempotency: "single-shot" },
      run({ n }, { exit }) {
        appendFileSync(ledger, `${what} ${n}\n`);
        return exit.done();
      },
    });
  const wait = human(state, { ask: () => "?", answer: z.string(), within: "1d", apply: (_, { exit }) => exit.done() });
  return seal(
    graph(state, {
      name: "deadline",
      input: ["n"],
      nodes: { wait, pay: note("pay"), lapse: note("lapse") },
      start: "wait",
      edges: { wait: { done: "pay", expired: "lapse" }, pay: "done", lapse: "done" },
    }),
  );
}

/** With `n` at 13, it notes its try in the ledger and kills its process. Any other run takes a while. */
export function unlucky(ledger: string) {
  const work = node(state, {
    reads: ["n"],
    contract: PURE,
    async run({ n }, { exit }) {
      if (n !== 13) return pause(100).then(() => exit.done());
      appendFileSync(ledger, "killed\n");
      process.kill(process.pid, "SIGKILL");
      return new Promise<never>(() => {});
    },
  });
  return seal(graph(state, { name: "unlucky", input: ["n"], nodes: { work }, start: "work", edges: { work: "done" } }));
}

/** Holds a document for a moment, and writes `n` characters. It notes each try in the ledger. */
export function heavy(ledger: string) {
  const keys = { n: key(z.number()), document: key(z.string()), summary: key(z.string()) };
  const read = node(keys, {
    reads: ["n", "document"],
    writes: ["summary"],
    contract: PURE,
    async run({ n }, { exit }) {
      appendFileSync(`${ledger}.heavy`, "read\n");
      await pause(100);
      return exit.done({ summary: "x".repeat(n) });
    },
  });
  const spec = { input: ["n", "document"], output: [], nodes: { read }, start: "read" } as const;
  return seal(graph(keys, { name: "heavy", ...spec, edges: { read: "done" } }));
}

/** Takes a while over each message, for ever. */
export const inbox = seal(
  graph(state, {
    name: "inbox",
    maxVisits: Infinity,
    nodes: {
      next: receive(state, { topic: "news", payload: z.null(), apply: (_, { exit }) => exit.done() }),
      digest: node(state, { contract: PURE, run: (_, { exit }) => pause(100).then(() => exit.done()) }),
    },
    start: "next",
    edges: { next: "digest", digest: [{ when: () => false, to: "done" }, "next"] },
  }),
);
