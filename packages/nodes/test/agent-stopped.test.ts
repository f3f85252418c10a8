// Whatever ends a turn, the next model is told of every call that the turn made.
import {
  createRegistry,
  DefiniteError,
  defineModel,
  defineTool,
  deleteRun,
  execute,
  graph,
  IDEMPOTENT,
  key,
  type Message,
  memoryJournal,
  type Node,
  node,
  parallel,
  race,
  readThread,
  resume,
  SINGLE_SHOT,
  seal,
} from "pactgraph";
import { agent, messagesKey, stream } from "pactgraph/nodes";
import { journalRuns } from "pactgraph/runs";
import { describe, expect, test } from "vitest";
import { z } from "zod";

const state = { chat: messagesKey({ memoryClass: "thread" }) };
const user = (content: string): Message[] => [{ role: "user", content }];
const aborted = (signal: AbortSignal) => new Promise<never>((_, reject) => signal.addEventListener("abort", reject));
type Step = Node<unknown, unknown, "done">;

const around = (answer: Step, more: object = {}) =>
  graph(state, {
    name: "turn",
    input: ["chat"],
    output: ["chat"],
    nodes: { answer },
    start: "answer",
    edges: { answer: "done" },
    ...more,
  });

interface Script {
  amounts?: number[];
  /** What the tool does once it has paid. */
  afterPaying?: (stop: () => void) => unknown;
  /** What the fake model does in the middle of its first reply after the calls. */
  inReply?: (stop: () => void, signal: AbortSignal) => unknown;
  options?: object;
  idempotent?: boolean;
  trustedResult?: boolean;
}

const stopping: Script = { inReply: (stop, signal) => Promise.all([aborted(signal), stop()]) };
const failing: Script = { inReply: () => Promise.reject(new Error("The model is down.")) };

/** A fake model that refunds unless it has been told of a refund. */
function desk(
  { amounts = [40], afterPaying, inReply, options, idempotent = false, trustedResult = true }: Script,
  wrap = (one: Step): object => around(one),
) {
  const paid: number[] = [];
  const keys = new Set<string>();
  const controller = new AbortController();
  const stop = () => controller.abort();
  const refund = defineTool({
    name: "refund",
    effects: ["external-state-change"],
    idempotent,
    trustedResult,
    input: z.object({ amount: z.number() }),
    async call({ amount }, { idempotencyKey }) {
      paid.push(amount);
      keys.add(idempotencyKey);
      await afterPaying?.(stop);
      return `Refunded ${amount}.`;
    },
  });
  let replies = 0;
  const brain = defineModel({
    name: "brain",
    async *stream({ messages }, { signal }) {
      if (!messages.some(({ role }) => role === "tool")) {
        for (const amount of amounts) yield { type: "tool-call", id: `c${amount}`, name: "refund", args: { amount } };
        return;
      }
      yield { type: "text", text: "Your refund " };
      if (replies++ === 0) await inReply?.(stop, signal);
      yield { type: "text", text: "is made." };
    },
  });
  const support = agent(state, {
    messages: "chat",
    model: brain,
    tools: [{ tool: refund, approve: ({ amount }) => amount > 100 }],
    ...options,
  });
  const sealed = seal(wrap(support) as typeof support);
  const journal = memoryJournal();
  const stored = { journal, registry: createRegistry([brain, refund]) };
  return {
    ...{ paid, keys, sealed, journal, stored },
    first: () =>
      execute(sealed, { chat: user("Refund me") }, { ...stored, thread: "t", runId: "one", signal: controller.signal }),
    next: () => execute(sealed, { chat: user("Well?") }, { ...stored, thread: "t" }),
    async thread() {
      const chat = (await readThread(journal, "t")).values.chat as Message[];
      // Each call is named by its amount, since a fork gives it an id of its own.
      const calls = chat.flatMap(({ toolCalls = [] }) => toolCalls);
      const names = new Map<unknown, string>(calls.map(({ id, args }) => [id, `c${Object(args).amount}`]));
      return chat.map(
        ({ content, toolCalls, toolCallId }) =>
          toolCalls?.map(({ id }) => names.get(id)).join() ?? [names.get(toolCallId), content].join(" ").trim(),
      );
    },
  };
}

const idle = node(state, { contract: SINGLE_SHOT, run: (_, { exit }) => exit.done() });
const PLACES: Record<string, (support: Step) => object> = {
  "as the root graph": (support) => support,
  "in a graph": (support) => around(support),
  "three graphs down": (support) => around(around(around(support))),
  "in a parallel": (support) => around(parallel({ support, idle })),
  "in a graph that undoes": (support) =>
    around(support, {
      nodes: { idle, support },
      start: "idle",
      edges: { idle: "support", support: "done" },
      undo: { idle },
    }),
};

describe.each(Object.entries(PLACES))("an agent %s", (_, wrap) => {
  test.each([
    ["cancelled", stopping],
    ["failed", failing],
  ])("whose turn has %s leaves its call, the result and the words so far, and pays once", async (status, script) => {
    const { first, next, thread, paid } = desk(script, wrap);
    expect((await first()).status).toBe(status);
    expect(await thread()).toEqual(["Refund me", "c40", "c40 Refunded 40.", "Your refund"]);
    expect((await next()).status).toBe("completed");
    expect(paid).toEqual([40]);
  });

  test("that is stopped while it pays leaves that result, and says that the next call was not made", async () => {
    const { first, thread } = desk({ amounts: [40, 50], afterPaying: (stop) => stop() }, wrap);
    await first();
    expect(await thread()).toEqual([
      "Refund me",
      "c40,c50",
      "c40 Refunded 40.",
      "c50 This call was stopped before it had any effect.",
    ]);
  });
});

test.each([false, true])("a call with no result is told as unknown, if idempotent is %s", async (idempotent) => {
  const afterPaying = (stop: () => void) => Promise.reject(new Error(`reset${stop() ?? ""}`));
  const { first, next, thread, paid } = desk({ afterPaying, idempotent });
  await first();
  expect((await thread())[2]).toMatch(/^c40 The result of this call is unknown/);
  await next();
  expect(paid).toEqual([40]);
});

test("a call that failed for certain is not told as unknown", async () => {
  const { first, thread } = desk({ afterPaying: (stop) => Promise.reject(new DefiniteError(`No${stop() ?? ""}`)) });
  await first();
  expect((await thread())[2]).toBe("c40 The call failed.");
});

test.each([
  ["cancelled", (one: ReturnType<typeof desk>) => journalRuns(one.journal).cancel("one", { final: true })],
  ["deleted", (one: ReturnType<typeof desk>) => deleteRun(one.journal, "one")],
])("calls made together are answered in order when a turn that waits for approval is %s", async (_, end) => {
  const one = desk({ amounts: [900, 40], options: { toolConcurrency: 2 } });
  expect((await one.first()).status).toBe("suspended");
  await end(one);
  expect(await one.thread()).toEqual([
    "Refund me",
    "c900,c40",
    "c900 This call was stopped before it had any effect.",
    "c40 Refunded 40.",
  ]);
});

test("a stopped turn that is resumed says everything once", async () => {
  const { first, thread, sealed, stored } = desk(stopping);
  await first();
  await resume(sealed, { ...stored, runId: "one" });
  expect(await thread()).toEqual(["Refund me", "c40", "c40 Refunded 40.", "Your refund is made."]);
});

test("an error route that leads back to the agent keeps its calls", async () => {
  const { first, thread, paid } = desk(failing, (support) => around(support, { onError: { answer: "answer" } }));
  expect((await first()).status).toBe("completed");
  expect([paid, await thread()]).toEqual([[40], ["Refund me", "c40", "c40 Refunded 40.", "Your refund is made."]]);
});

test("the calls that an error route keeps do not give a finished payment beside them a new key", async () => {
  const keys: string[] = [];
  const charge = node(state, {
    contract: IDEMPOTENT,
    run: (_, { exit, idempotencyKey }) => exit.done(void keys.push(idempotencyKey)),
  });
  const { first } = desk(failing, (answer) => {
    const both = around(answer, {
      nodes: { charge, answer },
      start: "charge",
      edges: { charge: "answer", answer: "done" },
    });
    return around(both, { onError: { answer: "answer" } });
  });
  expect([(await first()).status, keys]).toEqual(["completed", [keys[0], keys[0]]]);
});

test("an agent that loses a race leaves its calls, before the winner's words", async () => {
  const { promise: isSilent, resolve } = withResolver();
  const sorry = node(state, {
    kind: "system",
    writes: ["chat"],
    run: (_, { exit }) => isSilent.then(() => exit.done({ chat: [{ role: "assistant", content: "Too slow." }] })),
  });
  const { first, thread } = desk({ inReply: (_, signal) => Promise.all([aborted(signal), resolve()]) }, (support) =>
    around(race({ support, sorry }) as never, { edges: { answer: { support: "done", sorry: "done" } } }),
  );
  expect((await first()).status).toBe("completed");
  expect(await thread()).toEqual(["Refund me", "c40", "c40 Refunded 40.", "Too slow."]);
});

test("what a stopped turn leaves keeps its untrusted sources", async () => {
  const { first, next } = desk({ ...stopping, trustedResult: false });
  await first();
  expect((await next()).envelope.get("chat")?.sources).toContain("tool:refund");
});

test("a model that asks for an idempotent call again, after a timeout, makes it under the same key", async () => {
  const keys: string[] = [];
  const pay = defineTool({
    name: "pay",
    effects: ["external-state-change"],
    idempotent: true,
    trustedResult: true,
    input: z.object({ amount: z.number() }),
    call: (_, { idempotencyKey }) => (keys.push(idempotencyKey) === 1 ? Promise.reject(new Error("timeout")) : "Paid."),
  });
  const amounts = [40, 7, 40, 40];
  const brain = defineModel({
    name: "brain",
    async *stream() {
      const amount = amounts.shift();
      yield amount ? { type: "tool-call", id: "", name: "pay", args: { amount } } : { type: "text", text: "Done." };
    },
  });
  const sealed = seal(agent(state, { messages: "chat", model: brain, tools: [{ tool: pay, approve: false }] }));
  await execute(sealed, { chat: user("Pay") }, { registry: createRegistry([brain, pay]) });
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 1, 0, 3]);
});

function withResolver() {
  let resolve = () => {};
  const promise = new Promise<void>((given) => {
    resolve = given;
  });
  return { promise, resolve };
}

test("half a reply goes to the conversation, and to no other list that its node writes", async () => {
  const tags = key(z.array(z.string()), {
    memoryClass: "thread",
    default: [],
    reduce: (all, more) => [...all, ...more],
  });
  const own = { ...state, tags };
  const brain = defineModel({
    name: "brain",
    async *stream() {
      yield { type: "text", text: "Hel" };
      throw new Error("The model is down.");
    },
  });
  const say = stream(own, {
    model: brain,
    verbatim: true,
    writes: ["chat", "tags"],
    prompt: () => "Greet",
    apply: (content, { exit }) => exit.done({ chat: [{ role: "assistant", content }], tags: ["greeted"] }),
  });
  const sealed = seal(graph(own, { name: "g", input: ["chat"], nodes: { say }, start: "say", edges: { say: "done" } }));
  const journal = memoryJournal();
  await execute(sealed, { chat: user("Hi") }, { journal, thread: "t", registry: createRegistry([brain]) });
  expect((await readThread(journal, "t")).values).toEqual({
    chat: [...user("Hi"), { role: "assistant", content: "Hel" }],
  });
});
