// A turn that is stopped or fails shows once, with all that happened in it, whether or not its run is kept.
import { isToolUIPart, type UIMessage } from "ai";
import { defineTool, graph, type Journal, listRuns, node, pruneRuns, seal } from "pactgraph";
import { agent, sleep } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
import { asJson, call, desk, eventually, gate, scripted, serve, state, texts } from "./harness.ts";

const io = { name: "g", input: ["chat", "customerId"], output: [] } as const;
const toolsOf = (messages: UIMessage[]) => messages.flatMap(({ parts }) => parts.filter(isToolUIPart));
const partsOf = (messages: UIMessage[]) => asJson(messages.map(({ id, parts }) => ({ id, parts })));

async function pruneAll(journal: Journal) {
  await eventually(async () => {
    await pruneRuns(journal, { before: new Date(Date.now() + 60_000), status: ["completed", "cancelled", "failed"] });
    return (await listRuns(journal)).items;
  }).toEqual([]);
}

test.each(["cancelled", "failed"])("a turn that is %s in mid-reply keeps its call and its words", async (status) => {
  const dies = gate();
  const half = ["I have", dies, new Error("reset")];
  const { chat, post, history, journal, paid } = await desk([
    ["Sure.", call("refund", { amount: 40 })],
    half,
    ...(status === "failed" ? [half] : []),
    ["Yes."],
  ]);
  const client = chat();
  const sent = client.sendMessage({ text: "Refund 40" });
  await eventually(() => texts(client)).toEqual(["Refund 40", "Sure.I have"]);
  await (status === "failed" ? dies.open() : post("/c/stop"));
  await sent;
  await client.sendMessage({ text: "Did it go through?" });

  expect(texts(client)).toEqual(["Refund 40", "Sure.I have", "Did it go through?", "Yes."]);
  expect([client.messages[1]?.metadata, toolsOf(client.messages), paid]).toMatchObject([
    { status },
    [{ output: { refunded: 40 } }],
    [{}],
  ]);
  expect(await history()).toEqual(asJson(client.messages));
  await pruneAll(journal);
  expect(partsOf(await history())).toEqual(partsOf(client.messages));
});

test("a payment that ends after Stop shows its result, and the call behind it shows that it had none", async () => {
  const begun = gate();
  const pay = defineTool({
    name: "pay",
    effects: ["external-state-change"],
    input: z.object({}),
    async call(_, { signal }) {
      begun.open();
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
      return "Paid.";
    },
  });
  const { model } = scripted("brain", [[call("pay"), call("pay")]]);
  const talk = agent(state, { messages: "chat", model, tools: [{ tool: pay, approve: false, show: true }] });
  const sealed = seal(graph(state, { ...io, nodes: { talk }, start: "talk", edges: { talk: "done" } }));
  const { chat, post, history, journal } = await serve(sealed, [model, pay]);
  const client = chat();
  const sent = client.sendMessage({ text: "Pay twice" });
  await begun;
  await post("/c/stop");
  await sent;

  expect(toolsOf(client.messages)).toMatchObject([
    { state: "output-available", output: "Paid." },
    { state: "output-error", errorText: "The turn ended before this call had a result." },
  ]);
  expect(await history()).toEqual(asJson(client.messages));
  await pruneAll(journal);
  expect(partsOf(await history())).toEqual(partsOf(client.messages));
});

test("a call of a subgraph that has failed is closed while the turn goes on", async () => {
  const ask = node(state, {
    writes: ["chat"],
    run: (_, { exit }) =>
      exit.done({ chat: [{ role: "assistant", content: "", toolCalls: [{ id: "1", name: "look", args: {} }] }] }),
  });
  const fail = node(state, {
    run() {
      throw new Error("broken");
    },
  });
  const talk = graph(state, {
    name: "talk",
    output: ["chat"],
    nodes: { ask, fail },
    start: "ask",
    edges: { ask: "fail", fail: "done" },
  });
  const nodes = { talk, later: sleep(state, { for: "1d" }) };
  const sealed = seal(
    graph(state, { ...io, nodes, start: "talk", edges: { talk: "done", later: "done" }, onError: { talk: "later" } }),
  );
  const client = (await serve(sealed, [])).chat();
  await client.sendMessage({ text: "Look" });
  expect([client.lastMessage?.metadata, toolsOf(client.messages)]).toMatchObject([
    { status: "waiting" },
    [{ state: "output-error" }],
  ]);
});

test("a stopped turn in which a node wrote a message with an id shows each message once", async () => {
  const greet = node(state, {
    writes: ["chat"],
    run: (_, { exit }) => exit.done({ chat: [{ id: "note", role: "assistant", content: "Welcome. " }] }),
  });
  const { model } = scripted("brain", [["Half", gate()]]);
  const nodes = { greet, talk: agent(state, { messages: "chat", model, tools: [] }) };
  const sealed = seal(graph(state, { ...io, nodes, start: "greet", edges: { greet: "talk", talk: "done" } }));
  const { chat, post, history } = await serve(sealed, [model]);
  const client = chat();
  const sent = client.sendMessage({ text: "Hi" });
  await eventually(() => texts(client)).toEqual(["Hi", "Welcome. Half"]);
  await post("/c/stop");
  await sent;
  expect(texts({ messages: await history() }).join("")).toBe("HiWelcome. Half");
});
