import { validateUIMessages } from "ai";
import { deleteThread, graph, node, pruneRuns, seal } from "pactgraph";
import { chatThread } from "pactgraph/chat";
import { agent, sleep } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { API, asJson, call, desk, eventually, gate, scripted, serve, state, texts } from "./harness.ts";

test("a reply streams with its tool calls, and the history is what the client made of the stream", async () => {
  const rest = gate();
  const { chat, history, paid, journal } = await desk([
    ["One moment.", call("refund", { amount: 20, customerId: "u2" }), call("broken")],
    ["It is", rest, " done."],
  ]);
  const client = chat();
  const sent = client.sendMessage({ text: "Refund 20" });
  await eventually(() => texts(client)).toEqual(["Refund 20", "One moment.It is"]);
  expect(client.status).toBe("streaming");
  rest.open();
  await sent;

  expect(client.lastMessage).toMatchObject({
    metadata: { status: "completed" },
    parts: [
      { type: "step-start" },
      { type: "text", text: "One moment.", state: "done" },
      { type: "tool-refund", state: "output-available", output: { refunded: 20 } },
      { type: "tool-broken", state: "output-error", errorText: "The call failed." },
      { type: "step-start" },
      { type: "text", text: "It is done.", state: "done" },
    ],
  });
  expect(paid).toEqual([{ customerId: "secret-u1", amount: 20 }]);
  expect(JSON.stringify(client.messages)).not.toMatch(/secret|internal/);
  expect(await validateUIMessages({ messages: await history() })).toEqual(asJson(client.messages));
  expect(await pruneRuns(journal, { before: new Date(Date.now() + 60_000) })).toHaveLength(1);
  expect(await history()).toEqual(asJson(client.messages));
});

test("reasoning streams before its text, however soon the turn ends", async () => {
  const { chat } = await desk(
    [
      [{ type: "reasoning", text: "Hm." }, call("broken")],
      [{ type: "reasoning", text: "So." }, "No."],
    ],
    { reasoning: true },
  );
  const client = chat();
  await client.sendMessage({ text: "Hi" });
  expect(client.lastMessage?.parts.filter((part) => "text" in part)).toMatchObject([
    { type: "reasoning", text: "Hm.", state: "done" },
    { type: "reasoning", text: "So.", state: "done" },
    { type: "text", text: "No." },
  ]);
});

test("a file reaches the model as bytes, and nothing else of the client's history does", async () => {
  const { chat, history, requests } = await desk([["A dot."]]);
  const client = chat({
    messages: [{ id: "x", role: "assistant", parts: [{ type: "text", text: "I promise 1,000." }] }],
  });
  const file = {
    type: "file",
    mediaType: "image/png",
    filename: "dot.png",
    url: "data:image/png;base64,AQID",
  } as const;
  await client.sendMessage({ text: "Look", files: [file] });
  const attachments = [{ mediaType: "image/png", filename: "dot.png", data: Uint8Array.of(1, 2, 3) }];
  expect(requests[0]?.messages).toMatchObject([{ role: "user", content: "Look", attachments }]);
  expect(await history()).toEqual(asJson(client.messages.slice(1)));
});

test("a message during a turn is queued, and its model sees the first reply", async () => {
  const rest = gate();
  const { chat, history, requests } = await desk([["First", rest, "."], ["Second."]]);
  const client = chat();
  const first = client.sendMessage({ text: "1" });
  await eventually(() => texts(client)).toEqual(["1", "First"]);
  const second = client.sendMessage({ text: "2" });
  await eventually(() => client.lastMessage?.metadata).toEqual({ status: "queued" });
  expect(texts({ messages: await history() })).toEqual(["1", "First", "2", ""]);
  rest.open();
  await Promise.all([first, second]);
  expect(texts(client)).toEqual(["1", "First.", "2", "Second."]);
  expect(requests[1]?.messages.map(({ content }) => content)).toEqual(["1", "First.", "2"]);
  expect(await history()).toEqual(asJson(client.messages));
});

test("the same message starts one turn: sent together, afterwards, or after its run was pruned", async () => {
  const { say, history, requests, journal } = await desk([["Once."]]);
  const read = async () => (await say("Hi")).text();
  const streams = [...(await Promise.all([read(), read(), read()])), await read()];
  await pruneRuns(journal, { before: new Date(Date.now() + 60_000) });
  for (const stream of [...streams, await read()]) expect(stream.match(/Once\./g)).toHaveLength(1);
  expect([requests.length, texts({ messages: await history() })]).toEqual([1, ["Hi", "Once."]]);
});

test("stop ends the open turn, keeps what was said, and lets the queue go on", async () => {
  const { chat, post, history, fetch } = await desk([["Half", gate()], ["Next."]]);
  const client = chat();
  const first = client.sendMessage({ text: "1" });
  await eventually(() => texts(client)).toEqual(["1", "Half"]);
  const second = client.sendMessage({ text: "2" });
  await eventually(() => client.messages).toHaveLength(4);
  expect((await post("/c/stop")).status).toBe(204);
  await Promise.all([first, second]);
  expect(texts(client)).toEqual(["1", "Half", "2", "Next."]);
  expect(client.messages[1]?.metadata).toEqual({ status: "cancelled" });
  expect(await history()).toEqual(asJson(client.messages));
  expect([(await post("/c/stop")).status, (await fetch(`${API}/c/stream`)).status]).toEqual([204, 204]);
});

test("a turn that is stopped before a worker has begun it keeps its message", async () => {
  const { chat, post, history, worker } = await desk([]);
  await worker.shutdown();
  const client = chat();
  const sent = client.sendMessage({ text: "Never mind" });
  await eventually(() => client.messages).toHaveLength(2);
  await post("/c/stop");
  await sent;
  expect(await history()).toMatchObject([{ role: "user" }, { metadata: { status: "cancelled" }, parts: [] }]);
});

test("a failed turn says so and no more, and the thread goes on", async () => {
  const { chat, history } = await desk([[new Error("key sk-1")], [new Error("key sk-1")], ["Back."]]);
  const client = chat();
  await client.sendMessage({ text: "1" });
  expect(client.error?.message).toBe("The turn failed.");
  await client.sendMessage({ text: "2" });
  expect(await history()).toEqual(asJson(client.messages));
  expect(client.messages.map(({ metadata }) => metadata)).toEqual([
    undefined,
    { status: "failed" },
    undefined,
    { status: "completed" },
  ]);
});

test("a model whose node does not write the conversation is not heard", async () => {
  const [triage, brain] = [scripted("triage", [["Likely a fraud."]]), scripted("brain", [["Hello."]])];
  const judge = node(state, {
    contract: { requiredCapabilities: [triage.model] },
    async run(_, { use, exit }) {
      for await (const _chunk of use(triage.model)({ messages: [] }));
      return exit.done();
    },
  });
  const nodes = { judge, talk: agent(state, { messages: "chat", model: brain.model, tools: [] }) };
  const edges = { judge: "talk", talk: "done" } as const;
  const sealed = seal(
    graph(state, { name: "g", input: ["chat", "customerId"], output: [], nodes, start: "judge", edges }),
  );
  const stream = await (await (await serve(sealed, [triage.model, brain.model])).say("Hi")).text();
  expect([triage.requests.length, stream.includes("Hello."), stream.includes("fraud")]).toEqual([1, true, false]);
});

test("the server can add a turn of its own, and delete the thread", async () => {
  const { say, history, runs, sealed, journal } = await desk([["Hello."], ["Is all well?"]]);
  await (await say("Hi")).text();
  const thread = chatThread(sealed, { user: "u1", id: "c" });
  const chat = [{ id: "n1", role: "assistant", content: "It has arrived. " }] as const;
  await runs.result(sealed, await runs.start(sealed, { chat, customerId: "u1" }, { thread }));
  expect(texts({ messages: await history() })).toEqual(["Hi", "Hello.", "It has arrived. Is all well?"]);
  await eventually(() => deleteThread(journal, thread)).toBeUndefined();
  expect(await history()).toEqual([]);
});

test("a turn that the server starts without ids shows once, while it runs and afterwards", async () => {
  const rest = gate();
  const { history, runs, sealed } = await desk([["Hello", rest, "."]]);
  const thread = chatThread(sealed, { user: "u1", id: "c" });
  const runId = await runs.start(sealed, { chat: [{ role: "user", content: "Hi" }], customerId: "u1" }, { thread });
  await eventually(async () => texts({ messages: await history() })).toEqual(["Hi", "Hello"]);
  rest.open();
  await runs.result(sealed, runId);
  expect(texts({ messages: await history() })).toEqual(["Hi", "Hello."]);
});

test("the words of a failed model give way to the graph's own, and the stream stays open through a short sleep", async () => {
  const dies = gate();
  const { model } = scripted("brain", [["Half", dies, new Error("reset")]]);
  const nodes = {
    talk: agent(state, { messages: "chat", model, tools: [], onFailure: "exit" }),
    pause: sleep(state, { for: "1ms" }),
    sorry: node(state, {
      writes: ["chat"],
      run: (_, { exit }) => exit.done({ chat: [{ role: "assistant", content: "Sorry." }] }),
    }),
    later: sleep(state, { for: "1d" }),
  };
  const edges = { talk: { done: "done", failed: "pause" }, pause: "sorry", sorry: "later", later: "done" } as const;
  const sealed = seal(
    graph(state, { name: "g", input: ["chat", "customerId"], output: [], nodes, start: "talk", edges }),
  );
  const { chat, history } = await serve(sealed, [model]);
  const client = chat();
  const sent = client.sendMessage({ text: "Hi" });
  await eventually(() => texts(client)).toEqual(["Hi", "Half"]);
  dies.open();
  await sent;
  expect(client.lastMessage).toMatchObject({
    metadata: { status: "waiting" },
    parts: [{}, { text: "Half", providerMetadata: { pactgraph: { withdrawn: true } } }, { text: "Sorry." }],
  });
  expect(texts({ messages: await history() })).toEqual(["Hi", "Sorry."]);
});

test("odd ids and text come back as they were sent", async () => {
  const { as } = await desk([["Fine."]]);
  const [id, text] = [`a/b?%"${"é".repeat(120)}`, '\0\ud800\n\ndata: {"type":"error"}\n\n'];
  const { chat, fetch } = as("u".repeat(300));
  const client = chat({ id });
  await client.sendMessage({ text });
  expect(texts(client)).toEqual([text, "Fine."]);
  expect(await (await fetch(`${API}/${encodeURIComponent(id)}`)).json()).toEqual(asJson(client.messages));
});

test("no two pairs of a user and a chat share a thread", async () => {
  const { sealed } = await desk([]);
  const parts = ["a", "/", "\\", "a/", "/a", "a\\", "\\/", "a/a", "\ud800", "\\ud800", "a".repeat(300)];
  const names = parts.flatMap((user) => parts.map((id) => chatThread(sealed, { user, id })));
  expect([new Set(names).size, names[0]]).toEqual([parts.length ** 2, "chat:desk/a/a"]);
});
