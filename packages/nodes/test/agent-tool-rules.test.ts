import { defineTool, preflight, type RunEvent, resume, seal, selectTool } from "pactgraph";
import { agent } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { call, waitingIn } from "./support/desk.ts";
import { bind, CUSTOMER, refunding, shop, state, tools } from "./support/shop.ts";

const paidOf = (amount: number) => ({ customerId: CUSTOMER, order: "o1", amount });

describe.each([1, 4])("with toolConcurrency %i", (toolConcurrency) => {
  test("a model can neither see nor set a bound argument", async () => {
    const { refund, paid } = tools();
    const forged = call("refund", { customerId: "cus_other", order: "o1", amount: 5 });
    const desk = shop([[forged, refunding(6, "2")]], {
      toolConcurrency,
      tools: [{ tool: refund, bind, approve: false }],
    });
    const run = await desk.start();
    expect(paid).toEqual([paidOf(5), paidOf(6)]);
    expect(JSON.stringify(desk.brain.calls[0]?.tools)).not.toContain("customerId");
    expect(JSON.stringify([desk.brain.calls, run.envelope.get("chat")])).not.toContain(CUSTOMER);
  });

  test("approve decides from the arguments, and an edit is paid once and told to the model", async () => {
    const { refund, paid } = tools();
    const rules = { bind, approve: ({ amount }: { amount: number }) => amount > 100, editable: ["amount"] };
    const desk = shop([[refunding(20, "a"), refunding(250, "b")]], {
      toolConcurrency,
      tools: [{ tool: refund, ...rules }],
    });
    const run = await desk.start();
    expect(waitingIn(run)).toMatchObject({ data: { tool: "refund", toolCallId: "b", args: paidOf(250) } });

    for (const args of [{ order: "o2" }, { customerId: "cus_other" }, { amount: -1 }, { amount: "all" }, [80]]) {
      await expect(desk.answer(run, { approved: true, args })).rejects.toMatchObject({ code: "answer_invalid" });
    }
    expect((await desk.answer(run, { approved: true, args: { amount: 80 } })).status).toBe("completed");
    expect(paid).toEqual([paidOf(20), paidOf(80)]);
    expect(desk.told()).toEqual([
      "Refunded 20.",
      '[A person changed these arguments before approving: {"amount":80}]\nRefunded 80.',
    ]);
  });

  test("an approval that expires is a denial", async () => {
    const { refund, paid } = tools();
    const desk = shop([[refunding(5)]], { toolConcurrency, tools: [{ tool: refund, bind, within: "1d" }] });
    expect(waitingIn(await desk.start())).toHaveProperty("dueAt");
    await desk.options.clock.advance("1d");
    expect((await resume(desk.graph, desk.options)).status).toBe("completed");
    expect([paid, desk.told()]).toEqual([[], [expect.stringContaining("expired")]]);
  });

  test("a tool is given the run's id, and its events carry the id of the call", async () => {
    const whose = defineTool({ name: "whose", effects: [], input: z.object({}), call: (_, { runId }) => runId });
    const desk = shop([[call("whose", {}, "c7")]], { toolConcurrency, tools: [whose] });
    const events: RunEvent[] = [];
    await desk.start({ onEvent: (event) => events.push(event) });
    expect(desk.told()).toEqual(["r"]);
    expect(events.filter((event) => "toolCallId" in event)).toMatchObject([
      { type: "call-start", toolCallId: "c7" },
      { type: "call-end", toolCallId: "c7" },
    ]);
  });
});

test.each([
  ["is true", true],
  ["throws", () => JSON.parse("{")],
  ["rejects", () => Promise.reject(new Error("down"))],
  ["gives no boolean", () => undefined],
])("a person is asked about even a harmless tool whose approve %s", async (_, approve) => {
  const desk = shop([[call("lookup", { order: "o1" })]], { tools: [{ tool: tools().lookup, bind, approve }] });
  await desk.answer(await desk.start(), true);
  expect(desk.told()).toEqual(["o1 is late."]);
});

test("an edit that changes nothing is not reported, and a denial ignores its edit", async () => {
  const { refund, paid } = tools();
  const desk = shop([[refunding(5, "a"), refunding(6, "b")]], {
    tools: [{ tool: refund, bind, editable: ["amount"] }],
  });
  const second = await desk.answer(await desk.start(), { approved: true, args: { amount: 5 } });
  await desk.answer(second, { approved: false, args: { amount: 1 } });
  expect([paid, desk.told()]).toEqual([[paidOf(5)], ["Refunded 5.", "A person denied this call."]]);
});

test("an edit that does not suit the other arguments makes no call", async () => {
  const input = z.object({ from: z.number(), to: z.number() }).refine(({ from, to }) => from < to, "ends too soon");
  const book = defineTool({ name: "book", effects: [], input, call: () => expect.unreachable() });
  const desk = shop([[call("book", { from: 3, to: 5 })]], { tools: [{ tool: book, approve: true, editable: ["to"] }] });
  await desk.answer(await desk.start(), { approved: true, args: { to: 1 } });
  expect(desk.told()).toEqual([expect.stringMatching(/"to":1.*\nThe call was not made.*ends too soon/)]);
});

test("an edit goes through the schema once, and leaves a generated default as it was shown", async () => {
  const input = z.object({ id: z.string().default(() => crypto.randomUUID()), on: z.date() });
  const book = defineTool({ name: "book", effects: [], input, call: ({ id, on }) => `${id} ${on.getUTCFullYear()}` });
  const desk = shop([[call("book", { on: "2030-01-01" })]], {
    tools: [{ tool: book, approve: true, editable: ["on"] }],
  });
  const run = await desk.start();
  await desk.answer(run, { approved: true, args: { on: "2031-01-01" } });
  expect(desk.told()?.[0]).toContain(`${(waitingIn(run) as { data: { args: { id: string } } }).data.args.id} 2031`);
});

test("the answer's schema shows a form what is editable", () => {
  const { graph } = shop([], { tools: [{ tool: tools().refund, bind, editable: ["amount"] }] });
  expect(graph.plan.nodes.find(({ name }) => name === "approve:refund")).toHaveProperty(
    "answerSchema.properties.args.properties",
    { amount: { type: "number", exclusiveMinimum: 0 } },
  );
});

test("a second listing of a tool does not get around its rules", async () => {
  const { refund, paid } = tools();
  const listed = [selectTool({ name: "refund" }), { tool: refund, bind, approve: false }];
  const desk = shop([[refunding(5)]], { tools: listed }, [refund]);
  await desk.start();
  expect([desk.brain.calls[0]?.tools?.length, paid]).toEqual([1, [paidOf(5)]]);
});

test("two listings of a tool cannot both have rules", () => {
  const { refund } = tools();
  const listed = [
    { tool: refund, approve: false },
    { tool: refund, bind },
  ];
  expect(() => shop([], { tools: listed })).toThrow("twice");
});

test("a selected tool that lacks the bound argument blocks the run", async () => {
  const listed = [{ tool: selectTool({ name: "refund" }), bind: { customerID: "customerId" } }];
  const desk = shop([], { tools: listed }, [tools().refund]);
  expect(preflight(desk.graph, desk.options).issues).toContainEqual(
    expect.objectContaining({ code: "contract_invalid", message: expect.stringContaining('"customerID"') }),
  );
  await expect(desk.start()).rejects.toMatchObject({ code: "preflight_failed" });
});

test.each([
  [{ bind: { customerID: "customerId" } }, "no such argument"],
  [{ bind: { customerId: "tone" } }, "Add that to the agent's reads"],
  [{ bind, editable: ["customerId"] }, "cannot be editable"],
  [{ editable: ["sum"] }, "no such argument"],
  [{ editable: "amount" }, "lists names"],
  [{ approve: "yes" }, "true, false or a function"],
  [{ acceptsUntrusted: { route: true } }, "true or false"],
  [{ approves: true }, "unknown option"],
  [{ within: "soon", approve: false }, "not a duration"],
])("the rules %j are refused", (rules, message) => {
  expect(() => shop([], { tools: [{ tool: tools().refund, ...rules }] })).toThrow(message);
});

test("options that change no node keep the fingerprint", () => {
  const { refund } = tools();
  const spec = { messages: "chat", model: fakeModel("brain", []) } as const;
  const plain = agent(state, { ...spec, tools: [refund] });
  const same = agent(state, { ...spec, tools: [{ tool: refund, approve: () => true }], prepare: (all) => all });
  expect(seal(same).fingerprint).toBe(seal(plain).fingerprint);
});
