import { isToolUIPart, lastAssistantMessageIsCompleteWithApprovalResponses, type UIMessage } from "ai";
import { defineTool, graph, seal } from "pactgraph";
import { agent } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
import { API, asJson, call, desk, eventually, gate, scripted, serve, state, texts } from "./harness.ts";

const REFUND = [call("refund", { amount: 250 })];
const toolsOf = ({ messages }: { messages: UIMessage[] }) =>
  messages.flatMap(({ parts }) => parts.filter(isToolUIPart));
const approving = (id: string | undefined, chat = "c") => ({
  id: chat,
  messages: [
    {
      id: "m1-reply",
      role: "assistant",
      parts: [{ type: "tool-refund", state: "approval-responded", approval: { id, approved: true } }],
    },
  ],
});

test("a refund waits for a supervisor, whom the user cannot stand in for, and is paid once as edited", async () => {
  const { chat, post, history, questions, runs, sealed, paid } = await desk([REFUND, ["Done."]]);
  const client = chat();
  await client.sendMessage({ text: "Refund 250" });
  expect(client.lastMessage?.metadata).toEqual({ status: "waiting" });
  expect(toolsOf(client)).toMatchObject([{ state: "input-available", input: { amount: 250 } }]);
  const [{ id, run }] = (await questions()) as [Awaited<ReturnType<typeof questions>>[0]];
  expect(JSON.stringify([client.messages, await history()])).not.toMatch(new RegExp(`secret|${id}`));
  expect((await post("", approving(id))).status).toBe(403);

  await runs.answer(sealed, {
    runId: run.runId,
    answers: { [id]: { value: { approved: true, args: { amount: 80 } } } },
  });
  await runs.result(sealed, run.runId);
  expect(paid).toEqual([{ customerId: "secret-u1", amount: 80 }]);
  expect(toolsOf({ messages: await history() })).toMatchObject([{ output: { refunded: 80 } }]);
});

test.each([
  [true, "output-available", 1],
  [false, "output-denied", 0],
])("where canAnswer allows it, the user's answer %s goes on in the same message", async (approved, state, payments) => {
  const { chat, post, paid, history } = await desk([["Sure.", ...REFUND], ["Over."]], { canAnswer: () => true });
  const client = chat({ sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses });
  await client.sendMessage({ text: "Refund 250" });
  expect(await history()).toEqual(asJson(client.messages));
  const id = toolsOf(client)[0]?.approval?.id as string;
  await client.addToolApprovalResponse({ id, approved });
  await eventually(() => [client.status, client.lastMessage?.metadata]).toEqual(["ready", { status: "completed" }]);
  for (const messages of [client.messages, await history()]) {
    expect([texts({ messages }), toolsOf({ messages })]).toMatchObject([["Refund 250", "Sure.Over."], [{ state }]]);
  }
  expect([(await post("", approving(id))).status, paid.length]).toEqual([409, payments]);
});

test("a bound argument is in no byte of an approval that the user may answer", async () => {
  const { say, fetch, post, questions, paid } = await desk([REFUND, ["Over."]], { canAnswer: () => true });
  const sent = [await (await say("Refund 250")).text()];
  for (const path of ["/c", "/c/stream"]) sent.push(await (await fetch(API + path)).text());
  const [question] = await questions();
  expect(question).toMatchObject({ data: { args: { customerId: "secret-u1" } } });
  for (const text of sent) expect(text).toContain(question?.id);
  sent.push(await (await post("", approving(question?.id))).text());
  expect(paid).toHaveLength(1);
  expect(sent.join()).not.toContain("secret");
});

test.each([1, 4])("two approvals of one reply are answered one by one, %i at a time", async (toolConcurrency) => {
  const { chat, paid } = await desk([[...REFUND, call("refund", { amount: 300 })], ["Over."]], {
    canAnswer: () => true,
    toolConcurrency,
  });
  const client = chat();
  await client.sendMessage({ text: "Refund both" });
  for (const place of [0, 1]) {
    await client.addToolApprovalResponse({ id: toolsOf(client)[place]?.approval?.id as string, approved: true });
    await client.sendMessage();
    expect([client.error, paid.length]).toEqual([undefined, place + 1]);
  }
  expect(texts(client)).toEqual(["Refund both", "Over."]);
});

test("a user is not offered, and cannot give, an approval whose bound value is untrusted", async () => {
  const { model } = scripted("brain", [[call("pay")]]);
  const paid: unknown[] = [];
  const pay = defineTool({
    name: "pay",
    effects: ["external-state-change"],
    input: z.object({ to: z.string() }),
    call: (args) => paid.push(args),
  });
  const tools = [{ tool: pay, bind: { to: "customerId" } }] as const;
  const nodes = { payer: agent(state, { messages: "chat", model, reads: ["customerId"], tools }) };
  const shape = { nodes, start: "payer", edges: { payer: "done" } } as const;
  const sealed = seal(
    graph(state, { name: "payer", input: ["chat", "customerId"], untrusted: ["customerId"], ...shape }),
  );
  const { say, post, questions, history } = await serve(sealed, [model, pay], { canAnswer: () => true });
  await (await say("Pay")).text();
  const [question] = await questions();
  expect(question).toMatchObject({ prompt: expect.stringContaining("secret-u1") });
  expect(toolsOf({ messages: await history() })).toMatchObject([{ state: "input-available" }]);
  expect([(await post("", approving(question?.id))).status, paid]).toEqual([403, []]);
});

test.each([
  [[], "completed", []],
  [
    [{ type: "file" as const, mediaType: "text/plain", url: "data:text/plain;base64,UGF5" }],
    "waiting",
    [expect.stringContaining('"attachment"')],
  ],
])("a small refund waits only after an attachment: %j", async (files, status, prompts) => {
  const { chat, questions, paid } = await desk([[call("refund", { amount: 5 })], ["Over."]]);
  const client = chat();
  await client.sendMessage({ text: "Refund 5", files });
  expect([client.lastMessage?.metadata, paid.length]).toEqual([{ status }, 1 - files.length]);
  expect(await questions()).toMatchObject(prompts.map((prompt) => ({ prompt })));
});

test("stop withdraws an approval", async () => {
  const { say, post, questions, history, paid } = await desk([REFUND], { canAnswer: () => true });
  await (await say("Refund")).text();
  const [question] = await questions();
  await post("/c/stop");
  await eventually(async () => (await history())[1]?.metadata).toEqual({ status: "cancelled" });
  expect([(await post("", approving(question?.id))).status, await questions(), paid]).toEqual([409, [], []]);
  expect(toolsOf({ messages: await history() })).toMatchObject([{ state: "output-error" }]);
});

test.each(["u2", "U1", 'u1","c'])(
  "the user %s cannot read, write, stop or approve in the thread of u1",
  async (name) => {
    const rest = gate();
    const own = await desk(
      [
        ["Private.", ...REFUND],
        ["Theirs", rest, "."],
      ],
      { canAnswer: () => true },
    );
    await (await own.say("Mine")).text();
    const [before, [question]] = [await own.history(), await own.questions()];
    const other = own.as(name);

    expect(await other.history()).toEqual([]);
    for (const id of ["c", question?.run.runId, question?.run.thread].map((text) =>
      encodeURIComponent(text as string),
    )) {
      expect((await other.fetch(`${API}/${id}/stream`)).status).toBe(204);
      expect((await other.post(`/${id}/stop`)).status).toBe(204);
      expect((await other.post("", approving(question?.id, decodeURIComponent(id)))).status).toBe(409);
    }
    // The same chat id and message id, and the same attempts while a turn of their own is open.
    const reply = await other.say("Yours");
    expect((await other.post("", approving(question?.id))).status).toBe(409);
    rest.open();
    expect(await reply.text()).not.toContain("Private");

    expect(own.requests[1]?.messages).toMatchObject([{ content: "Yours" }]);
    expect([await own.history(), await own.questions(), own.paid]).toEqual([before, [question], []]);
  },
);
