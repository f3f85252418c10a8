import { createRegistry, defineTool, graph, type Message, type ModelRequest, node, parallel, seal } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { crashAtEveryWrite, type FakeReply, fakeModel } from "pactgraph/testing";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { broken } from "./breaking.ts";

vi.mock("../../core/src/scheduler/conversation.ts", async (load) =>
  (await import("./breaking.ts")).breaking(load, { keptAtEnd: [] }),
);
vi.mock("../../core/src/scheduler/agent-state.ts", async (load) =>
  (await import("./breaking.ts")).breaking(load, { answerInHand: undefined }),
);
afterEach(() => {
  broken.rule = "";
});

const state = { chat: messagesKey({ memoryClass: "thread" }), notes: messagesKey() };
const asked: Message[] = [{ role: "user", content: "Refund me" }];
type Step = ReturnType<typeof node>;

const around = (nodes: Record<string, unknown>, input = ["chat"]) => {
  const names = Object.keys(nodes);
  const edges = Object.fromEntries(names.map((name, at) => [name, names[at + 1] ?? "done"]));
  return graph(state, { name: "turn", input, output: ["chat"], nodes, start: names[0], edges } as never);
};

/** A fake model that asks for each refund until it has been told of it. */
function refunds({ messages }: ModelRequest): FakeReply {
  const calls = messages.flatMap(({ toolCalls = [] }) => toolCalls);
  const made = messages.filter(({ role, content }) => role === "tool" && !content.includes("before it had any"));
  const told = calls.filter(({ id }) => made.some(({ toolCallId }) => toolCallId === id));
  const owed = [40, 900].filter((amount) => !told.some(({ args }) => Object(args).amount === amount));
  return owed.length
    ? owed.map((amount) => ({ type: "tool-call", id: "", name: "refund", args: { amount } }))
    : "Done.";
}

function desk(wrap: (support: Step) => unknown, options: object = {}, idempotent = false) {
  const paid = new Map<string, number>();
  const refund = defineTool({
    name: "refund",
    effects: ["external-state-change"],
    idempotent,
    input: z.object({ amount: z.number() }),
    call: ({ amount }, { idempotencyKey }) => `Refunded ${paid.set(idempotencyKey, amount).get(idempotencyKey)}.`,
  });
  const model = fakeModel("brain", refunds);
  const tools = [{ tool: refund, approve: ({ amount }: { amount: number }) => amount > 100 }];
  const support = agent(state, { messages: "chat", model, tools, ...options });
  const scenario = {
    graph: seal(wrap(support as never) as typeof support),
    input: { chat: asked },
    registry: createRegistry([model, refund]),
    answer: () => ({ value: true }),
  };
  return { paid, model, scenario };
}

const nested = (support: Step) => around({ support });
const idle = node(state, { run: (_, { exit }) => exit.done() });

test.each([
  ["as the root graph", (support: Step) => support, {}, false],
  ["in a graph", nested, {}, false],
  ["with idempotent calls made together", nested, { toolConcurrency: 2 }, true],
  ["in a fork", (support: Step) => around({ both: parallel({ support, idle } as never) }), {}, false],
])("an agent %s is stopped in every way, and the next turn repeats no refund", async (_, wrap, options, idempotent) => {
  const desks: ReturnType<typeof desk>[] = [];
  const report = await crashAtEveryWrite(() => {
    desks.push(desk(wrap, options, idempotent));
    return (desks.at(-1) as ReturnType<typeof desk>).scenario;
  });
  expect(report.stoppedTurns).toBeGreaterThan(2 * report.crashes);
  for (const { paid } of desks) expect(new Set(paid.values()).size).toBe(paid.size);
  const nextTurns = desks.filter(({ model }) =>
    model.calls.at(-1)?.messages.findLastIndex(({ role }) => role === "user"),
  );
  expect(nextTurns.length).toBeGreaterThanOrEqual(report.stoppedTurns);
});

test.each([false, true])("`check` sees only crashed runs, in a thread of its own (power cut: %s)", async (powerCut) => {
  const check = vi.fn((run: { status: string }) => expect(run.status).toBe("completed"));
  const report = await crashAtEveryWrite(
    () => {
      const { paid, scenario } = desk(nested);
      return {
        ...scenario,
        thread: "t1",
        resolve({ calls }) {
          const amount = paid.get(calls[0]?.idempotencyKey ?? "");
          return amount ? { action: "complete", writes: { toolResult: `Refunded ${amount}.` } } : { action: "retry" };
        },
        check,
      };
    },
    { powerCut },
  );
  expect(report.stoppedTurns).toBeGreaterThan(0);
  // Besides the crashed runs there are the unbroken one, and the one that finds no further write.
  expect(check).toHaveBeenCalledTimes(report.crashes + 2);
});

test("a graph with no conversation in a thread key is only crashed", async () => {
  const plain = { chat: messagesKey() };
  const model = fakeModel("brain", () => "Hello.");
  const sealed = seal(agent(plain, { messages: "chat", model, tools: [] }));
  const scenario = { graph: sealed, input: { chat: asked }, registry: createRegistry([model]) };
  expect((await crashAtEveryWrite(() => scenario)).stoppedTurns).toBe(0);
});

test("an agent whose `prepare` trims is judged by the conversation that it starts from", async () => {
  const prepare = (messages: Message[]) => messages.slice(messages.findLastIndex(({ role }) => role === "user"));
  expect((await crashAtEveryWrite(() => desk(nested, { prepare }).scenario)).stoppedTurns).toBeGreaterThan(0);
});

test("it rejects a `prepare` that parts an answer from its call", async () => {
  const prepare = (messages: Message[]) => (messages.at(-1)?.role === "user" ? messages.slice(-2) : messages);
  await expect(crashAtEveryWrite(() => desk(nested, { prepare }).scenario)).rejects.toThrow(
    /^After a stop at write \d+ .*\nin what the next model is sent, the answer to 'call_2' follows no such call$/,
  );
});

test("it rejects a graph that tells its thread of a refund only at the end", async () => {
  const brief = node(state, {
    reads: ["chat"],
    writes: ["notes"],
    run: ({ chat }, { exit }) => exit.done({ notes: chat }),
  });
  const report = node(state, {
    reads: ["notes"],
    writes: ["chat"],
    run: ({ notes }, { exit }) => exit.done({ chat: notes.slice(-1) }),
  });
  const aside = () => desk((support) => around({ brief, support, report }), { messages: "notes" }).scenario;
  await expect(crashAtEveryWrite(aside)).rejects.toThrow(
    "After a stop in the call of 'refund' after write 7 (called 'support/tool:refund'):\n" +
      "the call 'call_1' of 'refund' was made, but the next turn is not told of it",
  );
});

test.each([
  ["keptAtEnd", nested, "the call 'call_1' of 'refund' was made, but the next turn is not told of it"],
  [
    "keptAtEnd",
    (support: Step) => support,
    "in the thread's conversation, the call 'call_1' has no answer in its place",
  ],
  ["answerInHand", nested, "was made, but the next turn is told: 'This call was stopped before it had any effect.'"],
])("it rejects a runtime without %s", async (rule, wrap, problem) => {
  broken.rule = rule;
  await expect(crashAtEveryWrite(() => desk(wrap).scenario)).rejects.toThrow(problem);
});
