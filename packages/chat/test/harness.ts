// A handler, a worker and the AI SDK's own client, in one process.
import { AbstractChat, type ChatInit, type ChatStatus, DefaultChatTransport, type UIMessage } from "ai";
import {
  type Capability,
  createRegistry,
  defineModel,
  defineTool,
  graph,
  key,
  listRuns,
  listWaiting,
  type ModelChunk,
  type ModelRequest,
  memoryJournal,
  type Sealed,
  seal,
} from "pactgraph";
import { type ChatOptions, chatHandler } from "pactgraph/chat";
import { agent, messagesKey } from "pactgraph/nodes";
import { journalRuns, journalWorker, readEvents } from "pactgraph/runs";
import { sqliteJournal } from "pactgraph/sqlite";
import { expect, onTestFinished } from "vitest";
import { z } from "zod";

export const state = { chat: messagesKey({ memoryClass: "thread" }), customerId: key(z.string()) };
export const API = "http://desk.test/api/chat";

/** Text or a chunk to give, a promise to wait for, or an error to throw. */
type Step = string | ModelChunk | Promise<unknown> | Error;

export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return Object.assign(opened, { open });
}

export const call = (name: string, args: object = {}): ModelChunk => ({ type: "tool-call", id: name, name, args });
export const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 30_000, interval: 10 });
export const textOf = ({ parts }: UIMessage) => parts.map((part) => (part.type === "text" ? part.text : "")).join("");
export const texts = ({ messages }: { messages: UIMessage[] }) => messages.map(textOf);
export const asJson = (value: unknown) => JSON.parse(JSON.stringify(value));

/** A fake model that follows a script, one list of steps for each call. */
export function scripted(name: string, script: Step[][]) {
  const requests: ModelRequest[] = [];
  const model = defineModel({
    name,
    async *stream(request, { signal }) {
      const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
      for (const step of script[requests.push(request) - 1] ?? [new Error("The script has run out.")]) {
        if (step instanceof Error) throw step;
        if (step instanceof Promise) await Promise.race([step, aborted]).then(() => signal.throwIfAborted());
        else yield typeof step === "string" ? { type: "text", text: step } : step;
      }
    },
  });
  return { model, requests };
}

type Options = Pick<ChatOptions, "canAnswer" | "reasoning" | "maxBodyBytes"> & { storeRequests?: boolean };

export async function desk(
  script: Step[][],
  { toolConcurrency = 1, ...options }: Options & { toolConcurrency?: number } = {},
) {
  const { model, requests } = scripted("brain", script);
  const paid: object[] = [];
  const refund = defineTool({
    name: "refund",
    effects: ["external-state-change"],
    input: z.object({ customerId: z.string(), amount: z.number() }),
    call: (args) => ({ refunded: paid.push(args) && args.amount }),
  });
  const broken = defineTool({
    name: "broken",
    effects: [],
    input: z.object({}),
    call: () => Promise.reject(new Error("db.internal")),
  });
  const support = agent(state, {
    messages: "chat",
    model,
    reads: ["customerId"],
    retry: { attempts: 2, backoffMs: 1 },
    toolConcurrency,
    tools: [
      broken,
      {
        tool: refund,
        bind: { customerId: "customerId" },
        approve: ({ amount }) => amount > 100,
        editable: ["amount"],
        show: true,
      },
    ],
  });
  const sealed = seal(
    graph(state, {
      name: "desk",
      input: ["chat", "customerId"],
      output: [],
      nodes: { support },
      start: "support",
      edges: { support: "done" },
    }),
  );
  return { ...(await serve(sealed, [model, refund, broken], options)), requests, paid };
}

export async function serve(
  sealed: Sealed,
  capabilities: Capability[],
  { storeRequests = false, ...options }: Options = {},
) {
  // The run with AI SDK 7 is on another Node than SQLite's driver was built for.
  const journal = process.env.PACTGRAPH_TEST_AI === "7" ? memoryJournal() : sqliteJournal(":memory:");
  const runs = journalRuns(journal);
  const worker = await journalWorker({
    journal,
    graphs: [sealed],
    registry: createRegistry(capabilities),
    storeRequests,
  });
  const errors: unknown[] = [];
  void worker.run();
  onTestFinished(async () => {
    await worker.shutdown();
    expect(errors).toEqual([]);
  });
  const handler = chatHandler({
    ...options,
    runs,
    graph: sealed,
    messages: "chat",
    authorize: ({ headers }) => {
      const user = headers.get("user");
      return user ? { user, input: { customerId: `secret-${user}` } } : undefined;
    },
    onError: (error) => errors.push(error),
  });

  function as(user: string) {
    const fetch = (url: string | URL | Request, init?: RequestInit) => {
      const request = new Request(url, init);
      request.headers.set("user", user);
      return handler(request);
    };
    const post = (path: string, body?: unknown) => fetch(API + path, { method: "POST", body: JSON.stringify(body) });
    return {
      fetch,
      post,
      say: (text: string, id = "m1") =>
        post("", { id: "c", messages: [{ id, role: "user", parts: [{ type: "text", text }] }] }),
      history: async () => (await (await fetch(`${API}/c`)).json()) as UIMessage[],
      chat: (init: ChatInit<UIMessage> = {}, send = fetch) =>
        new Chat({ id: "c", transport: new DefaultChatTransport({ api: API, fetch: send }), ...init }),
    };
  }
  const questions = async () => (await listWaiting(journal)).items;
  const runCount = async () => (await listRuns(journal)).items.length;
  /** Waits until the latest turn has stored an event of this type. */
  const stored = (type: string) =>
    eventually(async () => {
      const [run] = (await listRuns(journal)).items;
      return run && (await readEvents(journal, run.runId)).map(({ event }) => event.type);
    }).toContain(type);
  return { stored, journal, runs, worker, sealed, handler, errors, as, questions, runCount, ...as("u1") };
}

/** The SDK's client, with its state in plain fields where React would have its own. */
class Chat extends AbstractChat<UIMessage> {
  constructor({ messages = [], ...init }: ChatInit<UIMessage>) {
    const state = {
      status: "ready" as ChatStatus,
      error: undefined,
      messages,
      snapshot: structuredClone,
      pushMessage: (message: UIMessage) => set([...state.messages, message]),
      popMessage: () => set(state.messages.slice(0, -1)),
      replaceMessage: (at: number, message: UIMessage) => set(state.messages.with(at, structuredClone(message))),
    };
    function set(next: UIMessage[]): void {
      state.messages = next;
    }
    super({ ...init, state });
  }
}
