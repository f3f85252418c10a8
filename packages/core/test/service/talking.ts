// Turns whose fake model streams what a test tells it to.
import { createRegistry, defineModel, graph, type Journal, key, model, node, seal } from "pactgraph";
import { followNews, type RunNews } from "pactgraph/explain";
import type { WatchedEvent } from "pactgraph/runs";
import { z } from "zod";

const brain = model("brain");
const state = {
  said: key(z.string()),
  log: key(z.array(z.string()), { memoryClass: "thread", default: [], reduce: (all, more) => void all.push(...more) }),
};

/** Asks the model about each word that was said, all at once, and adds its replies to the thread's log. */
export const talk = seal(
  graph(state, {
    name: "talk",
    input: ["said"],
    output: ["log"],
    nodes: {
      speak: node(state, {
        reads: ["said"],
        writes: ["log"],
        contract: { requiredCapabilities: [brain] },
        async run({ said }, { exit, use }) {
          async function reply(content: string) {
            let text = "";
            for await (const chunk of use(brain)({ messages: [{ role: "user", content }] }))
              if (chunk.type === "text") text += chunk.text;
            return text;
          }
          return exit.done({ log: await Promise.all(said.split(" ").map(reply)) });
        },
      }),
    },
    start: "speak",
    edges: { speak: "done" },
  }),
);

/** Text to give, or something to wait for. */
export type Step = string | { reasoning: string } | (() => unknown);

/** A worker's options, for a fake model that takes these steps for a word. `asked` has the word of each call. */
export function speaking(stepsFor: (word: string) => Step[] = (word) => ["re ", word]) {
  const asked: string[] = [];
  const fake = defineModel({
    name: "brain",
    async *stream({ messages }, { signal }) {
      const word = String(messages[0]?.content);
      const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
      asked.push(word);
      for (const step of stepsFor(word)) {
        if (typeof step === "string") yield { type: "text", text: step };
        else if (typeof step === "object") yield { type: "reasoning", text: step.reasoning };
        else await Promise.race([step(), aborted]).then(() => signal.throwIfAborted());
      }
    },
  });
  return { asked, options: { registry: createRegistry([fake]) } };
}

/** A step that lasts until the gate is opened. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return Object.assign(() => opened, { open });
}

/** Resolves once a worker that is about to start has looked for work and found none. Only then does it take turns at once. */
export function idle({ queue }: Journal): Promise<void> {
  const { claim } = queue;
  return new Promise((resolve) => {
    queue.claim = async (query) => {
      const claims = await claim(query);
      if (claims.length > 0) return claims;
      queue.claim = claim;
      setImmediate(resolve);
      return claims;
    };
  });
}

/** Whether the turn was stored as claimed, and so was never queued. */
export async function beganAtOnce(journal: Journal, runId: string): Promise<boolean> {
  return (await journal.read(runId))[1]?.type === "carried";
}

/** What a reader of news holds. It reads until the run has ended. */
export function reader(journal: Journal, runId: string) {
  const held = { events: [] as RunNews["events"], records: [] as RunNews["records"] };
  async function read() {
    for await (const { entry, events, records, isFromStart } of followNews(journal, runId)) {
      held.events = isFromStart ? events : [...held.events, ...events];
      held.records = isFromStart ? records : [...held.records, ...records];
      if (entry.status !== "running" && entry.status !== "suspended") return;
    }
  }
  return { held, text: () => textsIn(held.events).join(""), done: read() };
}

/** Gives whole numbers below a bound, always the same ones for a seed. */
export function dice(seed: number): (bound: number) => number {
  let last = seed * 7919;
  return (bound) => {
    last = (last * 48_271) % 2_147_483_647;
    return last % bound;
  };
}

export async function all<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}

export function textsIn(events: readonly WatchedEvent["event"][]): string[] {
  return events.flatMap((event) => (event.type === "chunk" && event.chunk.type === "text" ? event.chunk.text : []));
}
