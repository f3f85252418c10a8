// A node may read a model's reply in any way that works on an async generator.
import { setImmediate } from "node:timers/promises";
import { createRegistry, defineModel, execute, graph, type ModelChunk, node, type RunEvent, seal } from "pactgraph";
import { describe, expect, test } from "vitest";

const cause = new Error("broken");
const text = (value: string) => ({ done: false, value: { type: "text", text: value } });
const done = { done: true, value: undefined };
const outcomesOf = async (steps: Promise<unknown>[]) =>
  (await Promise.allSettled(steps)).map((step) => (step.status === "fulfilled" ? step.value : step.reason));

type Reply = AsyncGenerator<ModelChunk, unknown>;
type Fault = "at its start" | "after a chunk" | "when closed";

/** Runs one node that hands the model's reply to `read`. */
async function askOnce(model: ReturnType<typeof defineModel>, read: (reply: Reply) => Promise<unknown>, limits = {}) {
  let result: unknown;
  const ask = node(
    {},
    {
      contract: { requiredCapabilities: [model] },
      run: async (_, { use, exit }) => {
        result = await read(use(model)({ messages: [] }) as Reply);
        return exit.done();
      },
    },
  );
  const sealed = seal(graph({}, { name: "one", nodes: { ask }, start: "ask", edges: { ask: "done" } }));
  const events: RunEvent[] = [];
  const onEvent = (event: RunEvent) => void events.push(event);
  const run = await execute(sealed, {}, { registry: createRegistry([model]), onEvent, limits });
  expect(run.status).toBe("completed");
  return { result, events, usage: run.usage };
}

describe.each([{}, { concurrency: 1 }])("with the model's options %j", (options) => {
  /** Gives what `read` made of a reply of "a" and "b", what the model did, and the events of its calls. */
  async function reading(read: (reply: Reply) => Promise<unknown>, fault?: Fault) {
    const log: string[] = [];
    const failAt = (moment: Fault) => {
      if (fault === moment) throw cause;
    };
    async function* chunks(): AsyncGenerator<ModelChunk> {
      try {
        yield { type: "text", text: "a" };
        failAt("after a chunk");
        yield { type: "text", text: "b" };
      } finally {
        log.push("closed");
        failAt("when closed");
      }
    }
    const stream = () => {
      log.push("called");
      failAt("at its start");
      return chunks();
    };
    const { result, events } = await askOnce(defineModel({ name: "fake", stream, ...options }), read);
    const ends = events.flatMap((event) => (event.type === "call-end" ? [event.error ? "failed" : "ended"] : []));
    return { result, log, events: ends };
  }

  test("a reply that nobody reads calls nothing", async () => {
    expect(await reading(async () => "unread")).toEqual({ result: "unread", log: [], events: [] });
  });

  test("a reply that is closed before its first chunk calls nothing", async () => {
    const read = await reading((reply) => outcomesOf([reply.return(undefined), reply.next()]));
    expect(read).toEqual({ result: [done, done], log: [], events: [] });
  });

  test("closing a reply gives back the value that it was closed with", async () => {
    const { result } = await reading((reply) => outcomesOf([reply.next(), reply.return("enough")]));
    expect(result).toEqual([text("a"), { done: true, value: "enough" }]);
  });

  test("chunks that are asked for at once come in order, from one call", async () => {
    const read = await reading((reply) => outcomesOf([reply.next(), reply.next(), reply.next(), reply.next()]));
    expect(read).toEqual({ result: [text("a"), text("b"), done, done], log: ["called", "closed"], events: ["ended"] });
  });

  test("closing lets a chunk through that was asked for before, and none after", async () => {
    const read = await reading((reply) => outcomesOf([reply.next(), reply.return(undefined), reply.next()]));
    expect(read).toEqual({ result: [text("a"), done, done], log: ["called", "closed"], events: ["ended"] });
  });

  test("a model that fails at its start is called once, and its error is given once", async () => {
    const read = await reading((reply) => outcomesOf([reply.next(), reply.next()]), "at its start");
    expect(read).toEqual({ result: [cause, done], log: ["called"], events: ["failed"] });
  });

  test("a reply is over once it has failed", async () => {
    const read = await reading((reply) => outcomesOf([reply.next(), reply.next(), reply.next()]), "after a chunk");
    expect(read).toEqual({ result: [text("a"), cause, done], log: ["called", "closed"], events: ["failed"] });
  });

  test("an error in closing the model's stream reaches the node", async () => {
    const read = await reading((reply) => outcomesOf([reply.next(), reply.return(undefined)]), "when closed");
    expect(read).toEqual({ result: [text("a"), cause], log: ["called", "closed"], events: ["failed"] });
  });

  test("an error that is thrown into a reply closes it, and comes back", async () => {
    const read = await reading((reply) => outcomesOf([reply.next(), reply.throw(cause), reply.next()]));
    expect(read).toEqual({ result: [text("a"), cause, done], log: ["called", "closed"], events: ["failed"] });
  });
});

describe("calls that overlap", () => {
  async function running(stream: () => AsyncIterable<ModelChunk>, read: (reply: Reply) => Promise<unknown>[]) {
    const model = defineModel({ name: "fake", stream });
    const { result, events, usage } = await askOnce(model, (reply) => outcomesOf(read(reply)), { valueBytes: 1000 });
    const told = events.flatMap((event) =>
      event.type === "chunk" ? [event.chunk.type] : event.type === "call-end" ? [event.error?.code ?? "ended"] : [],
    );
    return { results: result, events: told, usage };
  }
  const usage = { type: "usage", inputTokens: 5, outputTokens: 5 } as const;

  test("get nothing more after a chunk that is past the limit", async () => {
    async function* stream(): AsyncGenerator<ModelChunk> {
      yield { type: "text", text: "x".repeat(5000) };
      yield usage;
    }
    expect(await running(stream, (reply) => [reply.next(), reply.next(), reply.next()])).toMatchObject({
      results: [{ code: "limit_exceeded" }, done, done],
      events: ["limit_exceeded"],
    });
  });

  test("lose no usage to an iterator that closes at once", async () => {
    const iterator = {
      next: () => setImmediate({ done: false as const, value: usage }),
      return: async () => ({ done: true as const, value: undefined }),
    };
    const stream = () => ({ [Symbol.asyncIterator]: () => iterator });
    expect(await running(stream, (reply) => [reply.next(), reply.return(undefined)])).toMatchObject({
      events: ["usage", "ended"],
      usage: { inputTokens: 5, outputTokens: 5 },
    });
  });
});
