import fc from "fast-check";
import {
  createRegistry,
  execute,
  graph,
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
  const asking = { toolConcurrency, afterUntrusted: "ask" } as const;
  const refusing = { toolConcurrency, afterUntrusted: "refuse" } as const;

  test.each([asking, refusing])("calls go as ever while all is trusted ($afterUntrusted)", async (spec) => {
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

  test.each([asking, refusing])("a waiver covers one tool, and leaves its approval ($afterUntrusted)", async (spec) => {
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
      // Calls that run together were all chosen before any of their results.
      const steps = toolConcurrency > 1 ? calls : calls.flat().map((one) => [one]);
      const read = steps.findIndex((step) => step.some(({ name }) => name === "page" || name === "fetch"));
      const after = read < 0 ? [] : steps.slice(read + 1).flat();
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

  test("in a graph that checks, seal refuses an agent that has neither option", () => {
    const { page, send } = web();
    const sealed = (acceptsUntrusted: boolean) => {
      const listed = [page, { tool: send, acceptsUntrusted }] as const;
      const support = agent(state, { messages: "chat", model: fakeModel("m", []), toolConcurrency, tools: listed });
      const edges = { support: "done" } as const;
      return seal(graph(state, { name: "desk", untrusted: [], nodes: { support }, start: "support", edges }));
    };
    expect(() => sealed(false)).toThrow(/untrusted_flow.*tool:send.*tool:page.*afterUntrusted/s);
    expect(() => sealed(true)).not.toThrow();
  });
});
