// What reaches the browser, in a stream, after a reconnect and in the history.
import { isToolUIPart, type UIMessage, validateUIMessages } from "ai";
import {
  defineTool,
  graph,
  key,
  type Message,
  type Node,
  node,
  PURE,
  parallel,
  pruneRuns,
  type State,
  seal,
} from "pactgraph";
import { agent, human, stream } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
import { API, asJson, state as base, call, eventually, gate, scripted, serve, texts } from "./harness.ts";

const state = { ...base, verdict: key(z.object({ reply: z.string(), note: z.string() })) };
const toolsOf = (messages: UIMessage[]) => messages.flatMap(({ parts }) => parts.filter(isToolUIPart));
const saying = (content: string): { chat: Message[] } => ({ chat: [{ role: "assistant", content }] });

function turnOf(answer: object) {
  const nodes = { answer: answer as Node<unknown, unknown, "done"> };
  return seal(
    graph(state as State, {
      name: "g",
      input: ["chat", "customerId"],
      output: [],
      nodes,
      start: "answer",
      edges: { answer: "done" },
    }),
  );
}

/** Every byte that a page can get of a turn: while its model is held in mid-reply, and after it has ended. */
async function overheard(site: Awaited<ReturnType<typeof serve>>, isHeld: () => boolean, end: () => unknown) {
  const streams = [(await site.say("Hi")).text()];
  await eventually(isHeld).toBe(true);
  await site.stored("chunk");
  streams.push((await site.fetch(`${API}/c/stream`)).text());
  const during = await site.history();
  await end();
  const bytes = [...(await Promise.all(streams)), JSON.stringify([during, await site.history()])];
  await pruneRuns(site.journal, { before: new Date(Date.now() + 60_000) });
  return [...bytes, JSON.stringify(await site.history())].join();
}

test("a result reaches the page only as its tool's rule shows it, and the parts suit the SDK", async () => {
  const row = { status: "shipped", note: "SECRET" };
  const tool = (name: string) => defineTool({ name, effects: [], input: z.object({}), call: () => row });
  const scan = defineTool({
    name: "scan",
    effects: [],
    input: z.object({}),
    call: () => row,
    toMessage: () => ({ content: "A scan.", attachments: [{ mediaType: "image/png", data: "https://SECRET.test/a" }] }),
  });
  const [hidden, picked] = [tool("hidden"), tool("picked")];
  const { model } = scripted("brain", [
    [call("hidden"), call("picked"), call("scan"), { type: "provider-data", data: "SECRET" }],
    ["Shipped."],
  ]);
  const answer = agent(state, {
    messages: "chat",
    model,
    tools: [hidden, { tool: picked, show: ({ status }) => ({ status }) }, { tool: scan, show: true }],
  });
  const { chat, say, history } = await serve(turnOf(answer), [model, hidden, picked, scan]);
  const client = chat();
  await client.sendMessage({ id: "m1", parts: [{ type: "text", text: "Hi" }] });
  expect(toolsOf(client.messages).map(({ state, output }) => [state, output])).toEqual([
    ["output-available", null],
    ["output-available", { status: "shipped" }],
    ["output-available", "A scan."],
  ]);
  expect(await validateUIMessages({ messages: await history() })).toEqual(asJson(client.messages));
  expect((await (await say("Hi")).text()) + JSON.stringify(await history())).not.toContain("SECRET");
});

const JSON_REPLY = ['{"note":"SECRET",', '"reply":"Hello."}'] as const;
const common = { reads: ["chat"], writes: ["chat"], prompt: () => "Hi" } as const;
type Brain = ReturnType<typeof scripted>["model"];

const WITHHOLDERS: [string, (model: Brain) => object, readonly [string, string], boolean][] = [
  [
    "a structured reply, of which a node writes one field",
    (model) =>
      stream(state, {
        ...common,
        model,
        output: z.object({ reply: z.string() }),
        apply: ({ reply }, { exit }) => exit.done(saying(reply)),
      }),
    JSON_REPLY,
    true,
  ],
  [
    "text that a node redacts",
    (model) =>
      stream(state, { ...common, model, apply: (text, { exit }) => exit.done(saying(text.replace("SECRET ", ""))) }),
    ["SECRET ", "Hello."],
    true,
  ],
  [
    "a structured reply that a node calls verbatim",
    (model) =>
      node(state, {
        writes: ["chat"],
        contract: { ...PURE, requiredCapabilities: [model] },
        async run(_, { use, emit, exit }) {
          for await (const chunk of use(model, { verbatim: true })({ messages: [], outputSchema: {} })) emit(chunk);
          return exit.done(saying("Hello."));
        },
      }),
    JSON_REPLY,
    true,
  ],
  [
    "an agent's output",
    (model) => agent(state, { messages: "chat", model, tools: [], output: "verdict" }),
    JSON_REPLY,
    false,
  ],
];

test.each(WITHHOLDERS)("the page never gets %s", async (_, answerWith, [first, last], isWritten) => {
  for (const ending of ["completes", "is stopped"]) {
    const rest = gate();
    const { model, requests } = scripted("brain", [[{ type: "reasoning", text: "SECRET" }, first, rest, last]]);
    // A worker that stores everything, so that only the handler stands in the way.
    const site = await serve(turnOf(answerWith(model)), [model], { reasoning: true, storeRequests: true });
    const end = ending === "completes" ? rest.open : () => site.post("/c/stop");
    const bytes = await overheard(site, () => requests.length > 0, end);
    expect([ending, bytes.includes("SECRET"), bytes.includes("Hello.")]).toEqual([
      ending,
      false,
      isWritten && ending === "completes",
    ]);
  }
});

test("an agent's rejected try at its output is not sent", async () => {
  const rest = gate();
  const { model, requests } = scripted("brain", [["SECRET, in prose"], [JSON_REPLY[0], rest, JSON_REPLY[1]]]);
  const answer = agent(state, { messages: "chat", model, tools: [], output: "verdict" });
  const site = await serve(turnOf(answer), [model], { storeRequests: true });
  expect(await overheard(site, () => requests.length > 1, rest.open)).not.toContain("SECRET");
});

test("of a node's several calls, only the verbatim one streams", async () => {
  const [thought, rest] = [gate(), gate()];
  const { model } = scripted("brain", [
    ["SECRET plan", thought],
    ["Hel", rest, "lo."],
  ]);
  const answer = node(state, {
    writes: ["chat"],
    contract: { ...PURE, requiredCapabilities: [model] },
    async run(_, { use, exit }) {
      for await (const _chunk of use(model)({ messages: [] }));
      let text = "";
      for await (const chunk of use(model, { verbatim: true })({ messages: [] }))
        text += "text" in chunk ? chunk.text : "";
      return exit.done(saying(text));
    },
  });
  const { chat, history, stored } = await serve(turnOf(answer), [model]);
  const client = chat();
  const sent = client.sendMessage({ text: "Hi" });
  await stored("chunk");
  expect(texts({ messages: await history() })).toEqual(["Hi", ""]);
  thought.open();
  await eventually(() => texts(client)).toEqual(["Hi", "Hel"]);
  rest.open();
  await sent;
  expect(texts(client)).toEqual(["Hi", "Hello."]);
});

test("a stream node that says it is verbatim streams, and cannot say so of a structured reply", async () => {
  const rest = gate();
  const { model } = scripted("brain", [["Hel", rest, "lo."]]);
  const answer = stream(state, {
    ...common,
    model,
    verbatim: true,
    apply: (text, { exit }) => exit.done(saying(text)),
  });
  const client = (await serve(turnOf(answer), [model])).chat();
  const sent = client.sendMessage({ text: "Hi" });
  await eventually(() => texts(client)).toEqual(["Hi", "Hel"]);
  rest.open();
  await sent;
  expect(texts(client)).toEqual(["Hi", "Hello."]);
  for (const bad of [{ verbatim: "yes" as never }, { verbatim: true, output: z.string() }]) {
    expect(() =>
      stream(state, { ...common, model, ...bad, apply: (text, { exit }) => exit.done(saying(text)) }),
    ).toThrow(/verbatim/);
  }
});

test("reasoning is not sent unless the handler asks for it", async () => {
  const rest = gate();
  const { model, requests } = scripted("brain", [[{ type: "reasoning", text: "SECRET" }, "Hel", rest, "lo."]]);
  const site = await serve(turnOf(agent(state, { messages: "chat", model, tools: [] })), [model]);
  const bytes = await overheard(site, () => requests.length > 0, rest.open);
  expect([bytes.includes("SECRET"), bytes.includes("Hello.")]).toEqual([false, true]);
});

test("an approval shows what the tool will get, and no bound value in any form", async () => {
  const paid: object[] = [];
  const pay = defineTool({
    name: "pay",
    effects: ["external-state-change"],
    input: z
      .object({ customerId: z.string(), euros: z.number(), file: z.string() })
      .transform(({ customerId, euros, file }) => ({
        customerId,
        cents: euros * 100,
        to: { account: customerId.toUpperCase() },
        file: `${customerId}/${file}`,
      })),
    call: (args) => paid.push(args),
  });
  const [later, mayAsk] = [gate(), gate()];
  const first = scripted("first", [[call("pay", { euros: 250, file: "a.pdf", customerId: "guess" })], ["Paid."]]);
  const second = scripted("second", [[later, "Meanwhile."]]);
  const tools = [{ tool: pay, bind: { customerId: "customerId" }, approve: () => mayAsk.then(() => true) }] as const;
  const answer = parallel({
    a: agent(state, { messages: "chat", model: first.model, reads: ["customerId"], tools }),
    b: agent(state, { messages: "chat", model: second.model, tools: [] }),
  });
  const { chat, history } = await serve(turnOf(answer), [first.model, second.model, pay], { canAnswer: () => true });
  const client = chat();
  const sent = client.sendMessage({ text: "Pay" });
  // The client holds the model's arguments, and another agent's words after them, before the question is asked.
  await eventually(() => toolsOf(client.messages)).toMatchObject([{ input: { euros: 250 } }]);
  later.open();
  await eventually(() => texts(client)).toEqual(["Pay", "Meanwhile."]);
  mayAsk.open();
  await sent;
  const [part, ...others] = toolsOf(client.messages);
  expect([part?.input, others]).toEqual([{ cents: 25000, to: { account: "…" }, file: "…/a.pdf" }, []]);
  expect(await history()).toEqual(asJson(client.messages));

  await client.addToolApprovalResponse({ id: part?.approval?.id as string, approved: true });
  await client.sendMessage();
  expect(paid).toMatchObject([{ cents: 25000, customerId: "secret-u1" }]);
  expect([texts(client), toolsOf(client.messages)]).toMatchObject([
    ["Pay", "Meanwhile.Paid."],
    [{ state: "output-available" }],
  ]);
});

test.each([5, 9000])(
  "where two calls share an id, the approval of %i and its result stay with that call",
  async (chosen) => {
    const paid: number[] = [];
    // What an agent stored in format 2: ids may repeat, and a question does not say which arguments are bound.
    const branch = (amount: number) => {
      const ask = node(state, {
        writes: ["chat"],
        run: (_, { exit }) =>
          exit.done({
            chat: [{ role: "assistant", content: "", toolCalls: [{ id: "call_0", name: "pay", args: { amount } }] }],
          }),
      });
      const approve = human(state, {
        reads: ["customerId"],
        writes: ["chat"],
        ask: () => `Pay ${amount}?`,
        data: ({ customerId }) => ({ toolCallId: "call_0", args: { amount, customerId } }),
        answer: z.object({ approved: z.boolean() }),
        apply: (_, { exit }) => {
          paid.push(amount);
          return exit.done({ chat: [{ role: "tool", toolCallId: "call_0", content: "Paid.", shown: amount }] });
        },
      });
      return graph(state, {
        name: "pay",
        input: ["customerId"],
        output: ["chat"],
        nodes: { ask, approve },
        start: "ask",
        edges: { ask: "approve", approve: "done" },
      });
    };
    const { chat, history } = await serve(turnOf(parallel({ a: branch(5), b: branch(9000) })), [], {
      canAnswer: () => true,
    });
    const client = chat();
    await client.sendMessage({ text: "Pay" });
    const approve = async (amount: number) => {
      const part = toolsOf(client.messages).find(({ input }) => Object(input).amount === amount);
      await client.addToolApprovalResponse({ id: part?.approval?.id as string, approved: true });
      await client.sendMessage();
    };
    const results = (messages: UIMessage[]) =>
      Object.fromEntries(toolsOf(messages).map(({ input, output }) => [Object(input).amount, output]));

    expect(JSON.stringify(client.messages)).not.toContain("secret");
    await approve(chosen);
    expect([paid, results(client.messages)]).toEqual([[chosen], { [chosen]: chosen }]);
    await approve(9005 - chosen);
    for (const messages of [client.messages, await history()]) expect(results(messages)).toEqual({ 5: 5, 9000: 9000 });
  },
);
