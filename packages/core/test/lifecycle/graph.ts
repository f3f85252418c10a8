// The graph of the lifecycle's table. A stored fixture follows it too, so its nodes, keys, edges and contracts must stay.
import { graph, key, node, parallel, type Sealed, seal } from "pactgraph";
import { human, messagesKey, receive } from "pactgraph/nodes";
import { z } from "zod";

/** What happens in place of a node's work. */
export type Mishap = (signal: AbortSignal) => Promise<unknown>;

export const APPROVAL = { approved: true };
export const MESSAGE = { topic: "note", payload: "Thank you." };

/**
 * Four branches, so that one run can wait for all that a command can bring, while it still works:
 *
 *     ask → pay          an answer leads to the effect `pay`
 *     charge             it can be left in doubt, and a retry is the effect `charge`
 *     note → thank       a message leads to the effect `thank`
 *     work               it can be held up
 *
 * With `deposit`, the run first makes a visit whose undo is the effect `refund`. A chat needs `hasThread`.
 */
export function payout({ hasThread = false } = {}) {
  const state = {
    deposit: key(z.boolean(), { default: false }),
    chat: messagesKey({ memoryClass: hasThread ? "thread" : "task" }),
  };
  const effects = new Map<string, string[]>();
  const mishaps = new Map<string, Mishap>();

  async function meetMishap(runId: string, name: string, signal: AbortSignal): Promise<void> {
    const mishap = mishaps.get(`${runId} ${name}`);
    mishaps.delete(`${runId} ${name}`);
    await mishap?.(signal);
  }
  const effect = (name: string) =>
    node(state, {
      contract: { sideEffectClass: "external", idempotency: "single-shot" },
      async run(_, { runId, signal, exit }) {
        await meetMishap(runId, name, signal);
        effects.set(runId, [...(effects.get(runId) ?? []), name]);
        return exit.done();
      },
    });
  const pass = node(state, { run: (_, { exit }) => exit.done() });
  const open = node(state, { reads: ["deposit"], run: (_, { exit }) => exit.done() });
  const work = node(state, {
    contract: { sideEffectClass: "none", idempotency: "replay-safe" },
    async run(_, { runId, signal, exit }) {
      await meetMishap(runId, "work", signal);
      return exit.done();
    },
  });
  const ask = human(state, {
    ask: () => "Pay?",
    data: () => ({ toolCallId: "call" }),
    answer: z.object({ approved: z.literal(true) }),
    apply: (_, { exit }) => exit.done(),
  });
  const note = receive(state, { topic: MESSAGE.topic, payload: z.string(), apply: (_, { exit }) => exit.done() });
  const all = parallel({
    approval: graph(state, {
      name: "approval",
      nodes: { ask, pay: effect("pay") },
      start: "ask",
      edges: { ask: "pay", pay: "done" },
    }),
    charge: effect("charge"),
    letter: graph(state, {
      name: "letter",
      nodes: { note, thank: effect("thank") },
      start: "note",
      edges: { note: "thank", thank: "done" },
    }),
    work,
  });
  const version = (number: number, last: "done" | "close"): Sealed =>
    seal(
      graph(state, {
        name: "payout",
        version: number,
        input: ["deposit", "chat"],
        nodes: { open, hold: pass, all, ...(last === "close" && { close: pass }) },
        start: "open",
        edges: {
          open: [{ when: ({ deposit }: { deposit: boolean }) => deposit, to: "hold" }, "all"],
          hold: "all",
          all: last,
          ...(last === "close" && { close: "done" }),
        },
        undo: { hold: effect("refund") },
      } as never),
    );

  return {
    graph: version(1, "done"),
    /** The same with one more node at its end, to migrate to. */
    nextVersion: version(2, "close"),
    /** The run's next visit of that node meets the mishap. */
    once: (runId: string, name: "charge" | "work" | "refund", mishap: Mishap): void =>
      void mishaps.set(`${runId} ${name}`, mishap),
    /** The effects that the run has had since the last call, in the order of the alphabet. */
    takeEffects(runId: string): string[] {
      const taken = effects.get(runId) ?? [];
      effects.delete(runId);
      return taken.toSorted();
    },
  };
}

export type Payout = ReturnType<typeof payout>;
