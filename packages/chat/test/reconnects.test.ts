import { defineTool, seal } from "pactgraph";
import { followChat } from "pactgraph/chat/client";
import { agent } from "pactgraph/nodes";
import { readEvents } from "pactgraph/runs";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { API, asJson, call, desk, eventually, gate, scripted, serve, state, texts } from "./harness.ts";

test("a client that leaves does not stop the run, and one that reloads ends with one copy", async () => {
  const rest = gate();
  const { chat, history } = await desk([
    ["Looking.", call("broken")],
    ["One", rest, " copy."],
  ]);
  const before = chat();
  void before.sendMessage({ text: "Hi" });
  await eventually(() => texts(before)).toEqual(["Hi", "Looking.One"]);
  await before.stop();

  const readers = [chat({ messages: await history() }), chat({ messages: before.messages.slice(0, 1) })];
  const reading = readers.map((reader) => reader.resumeStream());
  await eventually(() => readers.map(({ status }) => status)).toEqual(["streaming", "streaming"]);
  rest.open();
  await Promise.all(reading);
  expect(texts({ messages: await history() })).toEqual(["Hi", "Looking.One copy."]);
  for (const reader of readers) expect(asJson(reader.messages)).toEqual(await history());
});

test("a second try that says the same goes on where the first one died", async () => {
  const dies = gate();
  const { chat } = await desk([
    ["One ", "two", dies, new Error("reset")],
    ["One", " tw", "o three"],
  ]);
  const client = chat();
  const sent = client.sendMessage({ text: "Count" });
  await eventually(() => texts(client)).toEqual(["Count", "One two"]);
  dies.open();
  await sent;
  expect([client.error, texts(client)]).toEqual([undefined, ["Count", "One two three"]]);
});

test("a second try that says something else withdraws the first, and a new stream has only that try", async () => {
  const [dies, rest] = [gate(), gate()];
  const { chat } = await desk([
    ["Yes", dies, new Error("reset")],
    ["No", rest, ", sorry."],
  ]);
  const client = chat();
  const sent = client.sendMessage({ text: "Well?" });
  await eventually(() => texts(client)).toEqual(["Well?", "Yes"]);
  dies.open();
  await eventually(() => texts(client)).toEqual(["Well?", "YesNo"]);
  const late = chat();
  const resumed = late.resumeStream();
  await eventually(() => texts(late)).toEqual(["No"]);
  rest.open();
  await Promise.all([sent, resumed]);
  expect([client.error, texts(late)]).toEqual([undefined, ["No, sorry."]]);
  expect(client.lastMessage?.parts).toMatchObject([
    { type: "step-start" },
    { text: "Yes", state: "done", providerMetadata: { pactgraph: { withdrawn: true } } },
    { text: "No, sorry.", state: "done", providerMetadata: undefined },
  ]);
});

test("followChat loads the thread, and carries it through a changed reply, a wait and another tab's turn", async () => {
  const dies = gate();
  const { chat, say, fetch, history, questions, runs, sealed } = await desk([
    ["Hello."],
    ["Yes", dies, new Error("reset")],
    ["Asking.", call("refund", { amount: 250 })],
    ["Paid."],
    ["Bye."],
  ]);
  await (await say("Hi")).text();
  const client = chat();
  onTestFinished(followChat(client, { api: API, fetch, everyMs: 10 }));
  await eventually(() => texts(client)).toEqual(["Hi", "Hello."]);

  void client.sendMessage({ text: "Refund" });
  await eventually(() => texts(client).at(-1)).toBe("Yes");
  dies.open();
  await eventually(() => [texts(client).at(-1), client.lastMessage?.metadata]).toEqual([
    "Asking.",
    { status: "waiting" },
  ]);
  for (const { id, run } of await questions())
    await runs.answer(sealed, { runId: run.runId, answers: { [id]: { value: true } } });
  await (await say("Thanks", "m3")).text();
  await eventually(() => texts(client)).toEqual(["Hi", "Hello.", "Refund", "Asking.Paid.", "Thanks", "Bye."]);
  await eventually(() => asJson(client.messages)).toEqual(await history());
  expect(client.error).toBeUndefined();
});

test("followChat keeps a message that never arrived, and asks only whether an idle thread has changed", async () => {
  const { chat, fetch } = await desk([["Got it."]]);
  let offline = true;
  const client = chat({}, (url, init) => (offline ? Promise.reject(new TypeError("fetch failed")) : fetch(url, init)));
  await client.sendMessage({ text: "Hi" });
  const statuses: number[] = [];
  const noting = async (url: string, init: RequestInit) => {
    const response = await fetch(url, init);
    statuses.push(response.status);
    return response;
  };
  onTestFinished(followChat(client, { api: API, fetch: noting, everyMs: 10 }));
  await eventually(() => statuses.length).toBeGreaterThan(1);
  expect([texts(client), client.status]).toEqual([["Hi"], "error"]);

  offline = false;
  await client.regenerate();
  await eventually(() => statuses.at(-1)).toBe(304);
  expect(texts(client)).toEqual(["Hi", "Got it."]);
});

// A reader on another instance would take a chunk that came later for the next reply's, and show that reply twice.
test("a reply that is only a call has its chunk in the store by the time that its record is", async () => {
  const chunks: unknown[] = [];
  const peek = defineTool({
    name: "peek",
    effects: [],
    input: z.object({}),
    async call(_, { runId }): Promise<void> {
      for (const { event } of await readEvents(journal, runId)) if (event.type === "chunk") chunks.push(event.chunk);
    },
  });
  const { model } = scripted("brain", [[call("peek")], ["Done."]]);
  const sealed = seal(agent(state, { messages: "chat", reads: ["customerId"], model, tools: [peek] }));
  const { journal, say } = await serve(sealed, [model, peek]);
  await (await say("Hi")).text();
  expect(chunks).toMatchObject([{ type: "tool-call", name: "peek" }]);
});
