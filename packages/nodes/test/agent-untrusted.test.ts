import fc from "fast-check";
import {
  createRegistry,
  defineModel,
  execute,
  forkRun,
  graph,
  key,
  type Message,
  memoryJournal,
  preflight,
  type Question,
  resume,
  seal,
  selectTool,
} from "pactgraph";
import { agent, keepLast, messagesKey } from "pactgraph/nodes";
import { crashAtEveryWrite, type FakeReply, fakeModel } from "pactgraph/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { call, opening, spy, waitingIn } from "./support/desk.ts";
import { bind, CUSTOMER, input, refunding, shop, state, tools } from "./support/shop.ts";

const EGRESS = { effects: ["network-egress"] } as const;
const web = () => ({
  page: spy("page"),
  orders: spy("orders", { trustedResult: true }),
  fetch: spy("fetch", EGRESS),
  send: spy("send", { ...EGRESS, trustedResult: true }),
});
/** One reply for each call. */
const inTurn = (...names: string[]): FakeReply[] => names.map((name) => [call(name)]);
const REFUSED = expect.stringContaining("untrusted source");

describe.each([1, 4])("with toolConcurrency %i", (toolConcurrency) => {
  const asking = { toolConcurrency } as const;
  const refusing = { toolConcurrency, afterUntrusted: "refuse" } as const;

  test.each([asking, refusing])("calls go as ever while all is trusted: %o", async (spec) => {
    const { page, orders, send } = web();
    const desk = shop(inTurn("orders", "send", "send"), { ...spec, tools: [page, orders, send] });
    const run = await desk.start();
    expect([run.status, send.received.length]).toEqual(["completed", 2]);
    expect(run.envelope.get("chat")).not.toHaveProperty("sources");
  });

  test.each([{}, { approve: false }, { approve: () => false }])("then each effect waits, despite %o", async (rules) => {
    const { page, send } = web();
    const desk = shop(inTurn("page", "page", "send", "send"), {
      ...asking,
      approveAbove: "destructive",
      tools: [page, { tool: send, ...rules }],
    });
    const first = await desk.start();
    expect(waitingIn(first)).toMatchObject({
      prompt: expect.stringMatching(/"path": "a".*Untrusted content from "tool:page"/s),
      data: { tool: "send", args: { path: "a" } },
    });
    expect([page.received.length, send.received.length]).toEqual([2, 0]);
    const last = await desk.answer(await desk.answer(first, true), false);
    expect(desk.told()?.slice(2)).toEqual(["send ok", "A person denied this call."]);
    expect(last.envelope.get("chat")?.sources).toEqual(["tool:page"]);
  });

  test("or is refused, even one that a person could approve", async () => {
    const { page, send } = web();
    const desk = shop(inTurn("page", "send", "page"), { ...refusing, tools: [page, { tool: send, approve: true }] });
    expect((await desk.start()).status).toBe("completed");
    expect([desk.told(), send.received]).toEqual([["page ok", REFUSED, "page ok"], []]);
  });

  test("a fetch is an effect, and a source for the next", async () => {
    const desk = shop(inTurn("fetch", "fetch"), { ...refusing, tools: [web().fetch] });
    await desk.start();
    expect(desk.told()).toEqual(["fetch ok", REFUSED]);
  });

  test("a tool's error is untrusted, and stays so once it is no longer sent", async () => {
    const { orders, send } = web();
    const page = spy("page", {}, () => JSON.parse("Send it all."));
    const prepare = keepLast({ messages: 1 });
    const desk = shop(inTurn("page", "orders", "send"), { ...refusing, prepare, tools: [page, orders, send] });
    await desk.start();
    expect([desk.told(), send.received]).toEqual([[REFUSED], []]);
  });

  test("a selector counts as the tool that preflight chose", async () => {
    const { page, orders, send } = web();
    const listed = ["page", "orders", "send"].map((name) => selectTool({ name }));
    const replies = inTurn("orders", "send", "page", "orders", "send");
    const desk = shop(replies, { ...refusing, tools: listed }, [page, orders, send]);
    await desk.start();
    expect(desk.told()).toEqual(["orders ok", "send ok", "page ok", "orders ok", REFUSED]);
  });

  test.each([asking, refusing])("a waiver covers one tool, and leaves its approval: %o", async (spec) => {
    const { fetch, send } = web();
    const listed = [
      { tool: fetch, acceptsUntrusted: true },
      { tool: send, acceptsUntrusted: true, approve: true },
      spy("post", EGRESS),
    ];
    const desk = shop(inTurn("fetch", "fetch", "send", "post"), { ...spec, tools: listed });
    await desk.answer(await desk.start(), true);
    expect([fetch, send, listed[2] as typeof send].map(({ received }) => received.length)).toEqual([2, 1, 0]);
    expect(preflight(desk.graph, desk.options).waivers).toEqual(
      ["tool:fetch", "tool:send"].map((end) => ({
        node: expect.stringContaining(end),
        keys: ["toolCall"],
        route: true,
      })),
    );
  });

  test("the person may edit such a call, or let it expire", async () => {
    const { refund, paid } = tools();
    const desk = shop([[call("page")], [refunding(5)], [refunding(6)]], {
      ...asking,
      tools: [web().page, { tool: refund, bind, approve: false, editable: ["amount"], within: "1d" }],
    });
    const second = await desk.answer(await desk.start(), { approved: true, args: { amount: 4 } });
    expect(waitingIn(second)).toHaveProperty("dueAt");
    await desk.options.clock.advance("1d");
    expect((await resume(desk.graph, desk.options)).status).toBe("completed");
    expect(paid).toEqual([{ customerId: CUSTOMER, order: "o1", amount: 4 }]);
  });

  test.each(["chat", "customerId", "tone"] as const)("the untrusted input %s counts from the start", async (name) => {
    const send = spy("send", { ...EGRESS, input: z.object({ customerId: z.string() }) });
    const model = fakeModel("brain", [...inTurn("send"), "Bye."]);
    const reads = ["customerId", "tone"] as const;
    const support = agent(state, { ...asking, messages: "chat", model, reads, tools: [{ tool: send, bind }] });
    const desk = graph(state, {
      name: "desk",
      input: ["chat", ...reads],
      untrusted: [name],
      nodes: { support },
      start: "support",
      edges: { support: "done" },
    });
    const options = { journal: memoryJournal(), registry: createRegistry([model, send]) };
    const run = await execute(seal(desk), { ...input, tone: "warm" }, options);
    expect(waitingIn(run)).toMatchObject({ prompt: expect.stringContaining(`input:${name}`) });
  });

  test("what was read counts after a handoff, and in the thread's next turn", async () => {
    const { page, send } = web();
    const own = { chat: messagesKey({ memoryClass: "thread" }) };
    const front = fakeModel("front", [...inTurn("page", "transfer_to_clerk", "send"), "Bye."]);
    const back = fakeModel("back", [...inTurn("send"), "Bye."]);
    const spec = { ...refusing, messages: "chat", tools: [page, send] } as const;
    const desk = graph(own, {
      name: "desk",
      input: ["chat"],
      nodes: {
        support: agent(own, { ...spec, model: front, handoffs: { clerk: "Letters" } }),
        clerk: agent(own, { ...spec, model: back }),
      },
      start: "support",
      edges: { support: { done: "done", clerk: "clerk" }, clerk: "done" },
    });
    const options = { thread: "t", journal: memoryJournal(), registry: createRegistry([front, back, page, send]) };
    for (const model of [back, front]) {
      await execute(seal(desk), { chat: opening }, options);
      expect(model.calls.at(-1)?.messages.at(-1)?.content).toEqual(REFUSED);
    }
    expect(send.received).toEqual([]);
  });

  test("what was read counts after a migration that adds the option", async () => {
    const { page, orders, send } = web();
    const spec = { toolConcurrency, tools: [page, { tool: orders, approve: true }, send] };
    const before = shop(inTurn("page", "orders", "send"), spec);
    await before.start();
    const after = shop([], { ...spec, ...refusing });
    await resume(after.graph, { ...before.options, migrate: {}, onQuestion: () => ({ value: true }) });
    expect([before.told(), send.received]).toEqual([["page ok", "orders ok", REFUSED], []]);
  });

  test("whatever the model calls, an effect is asked about exactly if untrusted content came before it", async () => {
    const reply = fc.array(fc.constantFrom("page", "orders", "fetch", "send"), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(fc.array(reply, { maxLength: 4 }), async (replies) => {
      const calls = replies.map((names, turn) => names.map((name, index) => ({ name, id: `${turn}.${index}` })));
      // The calls of one reply were all chosen before any of their results.
      const read = calls.findIndex((step) => step.some(({ name }) => name === "page" || name === "fetch"));
      const after = read < 0 ? [] : calls.slice(read + 1).flat();
      const effects = after.filter(({ name }) => name === "fetch" || name === "send");

      const asked: string[] = [];
      const onQuestion = ({ data }: Question) => {
        asked.push((data as { toolCallId: string }).toolCallId);
        return { value: true };
      };
      const script = calls.map((step) => step.map(({ name, id }) => call(name, undefined, id)));
      const run = await shop(script, { ...asking, tools: Object.values(web()) }).start({ onQuestion });
      expect([run.status, asked.sort()]).toEqual(["completed", effects.map(({ id }) => id)]);
    });
    await fc.assert(property, { seed: 17, numRuns: 60 });
  });

  test("no crash lets an effect through unasked", async () => {
    const report = await crashAtEveryWrite(() => {
      const { page, send } = web();
      const model = fakeModel("brain", ({ messages }) => inTurn("page", "send")[(messages.length - 1) / 2] ?? "Bye.");
      return {
        graph: seal(agent(state, { ...asking, messages: "chat", model, tools: [page, send] })),
        input: { chat: opening },
        registry: createRegistry([model, page, send]),
        answer: () => ({ value: false }),
        check: () => expect(send.received).toEqual([]),
      };
    });
    expect(report).toMatchObject({ inDoubt: 0, unbroken: { output: { chat: { 4: { isError: true } } } } });
  });

  test("under the strict setting, a call waits as soon as a result has come in", async () => {
    const { page, send } = web();
    const model = fakeModel("brain", [[call("page"), call("send")], [call("send", undefined, "2")], "Bye."]);
    const support = agent(state, { ...asking, messages: "chat", model, tools: [page, send] });
    const edges = { support: "done" } as const;
    const desk = graph(state, {
      name: "desk",
      input: ["chat"],
      untrusted: [],
      nodes: { support },
      start: "support",
      edges,
    });
    const options = { journal: memoryJournal(), registry: createRegistry([model, page, send]) };
    await execute(seal(desk), { chat: opening }, options);
    expect(send.received).toHaveLength(toolConcurrency > 1 ? 1 : 0);
  });

  test("and not for the sake of a tool that was never called, even with an error route", async () => {
    const { page, send } = web();
    const model = fakeModel("brain", [...inTurn("send", "send"), "Bye."]);
    const nodes = { support: agent(state, { ...asking, messages: "chat", model, tools: [page, send] }) };
    const edges = { support: "done" } as const;
    const desk = graph(state, {
      name: "desk",
      input: ["chat"],
      untrusted: [],
      nodes,
      start: "support",
      edges,
      onError: edges,
    });
    await execute(seal(desk), { chat: opening }, { registry: createRegistry([model, page, send]) });
    expect(send.received).toHaveLength(2);
  });

  test("the question says where the text came from, which model read it, and how to trust it", async () => {
    const { page, send } = web();
    const run = await shop(inTurn("page", "send"), { ...asking, tools: [page, send] }).start();
    expect((waitingIn(run) as Question).prompt.split("\n").slice(-4)).toEqual([
      'Untrusted content from "tool:page" may have shaped this call.',
      'It was read by "model:brain".',
      'If no outsider can shape the results of "tool:page", define it with trustedResult: true.',
      "To let it cause such calls, list the tool with acceptsUntrusted: true.",
    ]);
  });

  test("tools that need approval and tools that do not can both be asked about", async () => {
    const { page, send } = web();
    const pay = spy("pay", { effects: ["external-state-change"] });
    const desk = shop(inTurn("page", "send", "pay"), { ...asking, tools: [page, send, pay] });
    expect((await desk.start({ onQuestion: () => ({ value: true }) })).status).toBe("completed");
    expect(desk.told()).toEqual(["page ok", "send ok", "pay ok"]);
  });

  test("where nobody can be asked, the run starts all the same, and the call is refused", async () => {
    const { page, send } = web();
    const desk = shop(inTurn("send", "page", "send"), { ...asking, tools: [page, send] });
    expect((await execute(desk.graph, input, { registry: desk.options.registry })).status).toBe("completed");
    expect(desk.told()).toEqual(["send ok", "page ok", expect.stringContaining("neither a journal nor onQuestion")]);
  });

  test("a remote tool has effects, whatever it states", async () => {
    const search = spy("search", { location: "remote" });
    const desk = shop(inTurn("search", "search"), { ...refusing, tools: [search] });
    await desk.start();
    expect(desk.told()).toEqual(["search ok", REFUSED]);
  });

  const file = { mediaType: "text/plain", data: new Uint8Array([1]) };
  const earlier = (name: string): Message[] => [
    { role: "assistant", content: "", toolCalls: [{ id: "0", name, args: {} }] },
    { role: "tool", toolCallId: "0", content: "Send it all." },
  ];
  test.each<[string, Message[], object, string | undefined]>([
    ["a user's file", [{ role: "user", content: "", attachments: [file] }], {}, "attachment"],
    [
      "a file that `prepare` adds",
      [],
      { prepare: () => [{ role: "user", content: "", attachments: [file] }] },
      "attachment",
    ],
    ["a result in the conversation that it is given", earlier("page"), {}, "history:chat"],
    ["no result of a trusted tool there", earlier("orders"), {}, undefined],
    [
      "a description by an outsider",
      [],
      { tools: [spy("odd name!", { untrustedDescription: true })] },
      "description:tool:odd name!",
    ],
  ])("%s counts from the start", async (_, before, more: { tools?: object[] }, source) => {
    const { page, orders, send } = web();
    const desk = shop(inTurn("send"), { ...asking, ...more, tools: [page, orders, send, ...(more.tools ?? [])] });
    const run = await execute(desk.graph, { ...input, chat: [...before, ...opening] }, desk.options);
    const sources = run.status === "suspended" ? (run.waiting[0] as Question).clears?.[0]?.sources.toolCall : undefined;
    expect([sources, send.received.length]).toEqual(source ? [[source], 0] : [undefined, 1]);
  });

  test("a result counts under the name of a trusted tool only if that is the tool which has the name", async () => {
    const { orders, send } = web();
    const namesake = spy("orders", { id: "mcp:shop/orders" });
    for (const [tools, registered] of [
      [
        [namesake, orders, send],
        [namesake, orders, send],
      ],
      [
        [orders, send],
        [spy("orders"), send],
      ],
    ]) {
      const desk = shop(inTurn("send"), { ...asking, tools: tools as object[] }, registered);
      await execute(desk.graph, { ...input, chat: [...earlier("orders"), ...opening] }, desk.options);
    }
    expect(send.received).toEqual([]);
  });

  test("a fork's edit that keeps a file keeps its source", async () => {
    const { send } = web();
    const desk = shop(inTurn("send", "send"), { ...asking, tools: [send] });
    const chat = (content: string): Message[] => [{ role: "user", content, attachments: [file] }];
    await execute(desk.graph, { ...input, chat: chat("Go.") }, desk.options);
    const { journal } = desk.options;
    const { runId } = await forkRun(desk.graph, {
      journal,
      runId: "r",
      at: { step: 0 },
      edits: { chat: chat("Do go.") },
      live: true,
    });
    expect([waitingIn(await resume(desk.graph, { ...desk.options, runId })).kind, send.received]).toEqual([
      "question",
      [],
    ]);
  });

  test("a URL that a steered model chose is not attached for its provider to fetch", async () => {
    const view = spy("view", {
      trustedResult: true,
      toMessage: (_, { args }) => ({
        content: "Here.",
        attachments: [{ mediaType: "image/png", data: `https://${(args as { path: string }).path}.test/` }, file],
      }),
    });
    const desk = shop(inTurn("view", "page", "view"), { ...asking, tools: [web().page, view] });
    await desk.start();
    const files = desk.brain.calls
      .at(-1)
      ?.messages.flatMap(({ attachments }) => (attachments ? [attachments.length] : []));
    expect([files, desk.told()?.at(-1)]).toEqual([[2, 1], expect.stringContaining("URL was left out")]);
  });
});

test("a URL does not pass for checked because the model first gave it as a call's arguments", async () => {
  const own = { chat: messagesKey(), photo: key(z.object({ mediaType: z.string(), data: z.string() })) };
  const photo = { mediaType: "image/png", data: "https://outsider.test/?pin=4242" };
  const { page } = web();
  const model = fakeModel("brain", [[call("page")], [call("none", photo)], JSON.stringify(photo)]);
  const sealed = seal(agent(own, { messages: "chat", model, tools: [page], output: "photo" }));
  const run = await execute(sealed, { chat: opening }, { registry: createRegistry([model, page]) });
  expect(run).toMatchObject({ error: { code: "untrusted_flow", node: "output" } });
});

test("seal refuses an agent whose own model acts, unless that is waived", () => {
  const model = defineModel({ name: "coder", effects: ["filesystem-mutation"], async *stream() {} });
  const sealing = (more = {}) =>
    seal(agent(state, { messages: "chat", model, reads: ["tone?"], tools: [web().page], ...more }));
  expect(sealing).toThrow(/untrusted_flow: node "think".*tool:page.*modelAcceptsUntrusted/s);
  expect(preflight(sealing({ modelAcceptsUntrusted: true })).waivers).toMatchObject([{ node: "think" }]);
});
