// How many statements a chat costs, with its handler and its worker in one process.
import { createRegistry, defineModel, defineTool, graph, seal } from "pactgraph";
import { chatHandler } from "pactgraph/chat";
import { agent, messagesKey } from "pactgraph/nodes";
import { postgresJournal } from "pactgraph/postgres";
import { journalRuns, journalWorker } from "pactgraph/runs";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { connect, freshName } from "./support/database.ts";

const state = { chat: messagesKey({ memoryClass: "thread" }) };
const API = "http://desk.test/api/chat";
const range = (count: number) => [...Array(count).keys()];

/** The statements that come with the passing of time, by a word in their text. */
const TIMED = { claims: "picked", renewals: "SET lease_until = " };

/** A chat whose fake model calls a tool if the user says "look", and pauses until the test ends if they say "wait". */
async function desk(leaseMs: number) {
  const pool = connect();
  const sent: string[] = [];
  const query = (config: { text: string; values: unknown[] }) => {
    sent.push(config.text);
    return pool.query(config);
  };
  const schema = freshName();
  const open = () => postgresJournal({ totalCount: 0, query }, { schema, leaseMs });
  const journal = open();
  let waiting = 0;
  const model = defineModel({
    name: "brain",
    async *stream({ messages }, { signal }) {
      const said = messages.at(-1)?.content;
      if (said === "look") return yield { type: "tool-call", id: `call-${messages.length}`, name: "look", args: {} };
      for (const text of ["One ", "word ", "at ", "a ", "time."]) yield { type: "text", text };
      yield { type: "usage", inputTokens: 9, outputTokens: 5 };
      if (said !== "wait") return;
      waiting++;
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
      signal.throwIfAborted();
    },
  });
  const look = defineTool({ name: "look", effects: [], input: z.object({}), call: () => "found" });
  const nodes = { support: agent(state, { messages: "chat", model, tools: [look] }) };
  const sealed = seal(
    graph(state, { name: "desk", input: ["chat"], output: [], nodes, start: "support", edges: { support: "done" } }),
  );
  const worker = await journalWorker({ journal, graphs: [sealed], registry: createRegistry([model, look]) });
  void worker.run();
  onTestFinished(worker.shutdown);
  const handlerOn = (given: typeof journal) =>
    chatHandler({ runs: journalRuns(given), graph: sealed, messages: "chat", authorize: () => ({ user: "ana" }) });
  const handler = handlerOn(journal);
  function say(id: string, text: string) {
    const message = { id: crypto.randomUUID(), role: "user", parts: [{ type: "text", text }] };
    return handler(new Request(API, { method: "POST", body: JSON.stringify({ id, messages: [message] }) }));
  }
  const count = (kind: keyof typeof TIMED) => sent.filter((text) => text.includes(TIMED[kind])).length;
  // A worker takes a turn at once only after a poll that has found no backlog.
  await expect.poll(() => count("claims")).toBeGreaterThan(1);
  return { sent, count, say, waiting: () => waiting, elsewhere: handlerOn(open()) };
}

test.for([
  ["without a tool call", "hello", 4],
  ["with a tool call", "look", 9],
] as const)("a turn %s takes a few statements", async ([, text, most]) => {
  const { sent, say } = await desk(600_000);
  const counts: number[] = [];
  for (const _ of range(8)) {
    sent.length = 0;
    expect(await (await say("c", text)).text()).toContain('"finishReason":"stop"');
    counts.push(sent.filter((statement) => !statement.includes(TIMED.claims)).length);
  }
  // A slow turn also polls its mail, and stores events by themselves.
  expect(Math.min(...counts)).toBeLessThanOrEqual(most);
});

test("idle streams and running turns share their polls and their renewals", async () => {
  const { sent, count, say, waiting, elsewhere } = await desk(3000);
  const gone = new AbortController();
  onTestFinished(() => gone.abort());
  const fed = await Promise.all(range(50).map((n) => say(`c${n}`, "wait")));
  await expect.poll(waiting).toBe(50);
  const follow = (n: number) => elsewhere(new Request(`${API}/c${n}/stream`, { signal: gone.signal }));
  const heard = new Set<Response>();
  async function listen(response: Response) {
    for await (const bytes of response.body ?? []) if (Buffer.from(bytes).includes("time.")) heard.add(response);
  }
  for (const response of [...fed, ...(await Promise.all(range(50).map(follow)))]) void listen(response);
  await expect.poll(() => heard.size).toBe(100);

  /** What is sent during so many of the worker's polls, each of which is a quarter of a second after the last. */
  async function during(polls: number) {
    sent.length = 0;
    await expect.poll(() => count("claims")).toBeGreaterThanOrEqual(polls);
    return count("claims");
  }
  // A reader that has just had news looks again sooner.
  await during(3);
  const polls = await during(6);
  expect(count("renewals")).toBeGreaterThan(0);
  expect(count("renewals")).toBeLessThanOrEqual(polls);
  // Without sharing, 50 readers and 50 turns would send nearly 200 in the time of one poll.
  expect(sent.length).toBeLessThanOrEqual(10 * polls);
});
