// What an honest author writes must seal as it is. Beside each allowance stands the nearest graph that it must not cover.
import { createRegistry, DefiniteError, execute, graph, memoryJournal, parallel, race, seal } from "pactgraph";
import { agent, messagesKey, sleep, tool } from "pactgraph/nodes";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import {
  approve,
  byDefault,
  calling,
  chain,
  checked,
  choose,
  copy,
  echo,
  effect,
  forEach,
  hook,
  type Loose,
  lookup,
  reading,
  refusedIn,
  set,
  state,
  step,
} from "./parts.ts";

const PAYS = { effects: ["external-state-change"] };
const [page, bank, post] = [lookup("page"), lookup("bank", PAYS), lookup("post", PAYS)];
const using = (capability: Loose, reads: string[], to = "a", more: object = {}): Loose =>
  (tool as Loose)(state, {
    reads,
    writes: [to],
    capability,
    args: () => ({}),
    apply: (result: unknown, { exit }: Loose) => exit.done({ [to]: String(result) }),
    ...more,
  });
const charge = using(bank, ["order"]);
const steered = { get: calling(page, "a"), sum: reading("a", "b") };
const asking = { edges: { ask: { yes: "pay", no: "done" } } };
const waiting = { outcomes: ["done"], apply: (_: unknown, { exit }: Loose) => exit.done() };
const remind = chain(
  { nap: sleep(state, { for: "1d" }), mail: using(post, []) },
  { edges: { mail: [{ when: () => true, to: "nap" }, "done"] } },
);

describe.each([
  ["with no model", {}],
  ["beside a model that reads only the order", { draft: reading("order", "maybe") }],
])("an honest graph seals by default, %s", (_, first) => {
  test.each<[string, Record<string, unknown>, object?]>([
    ["charge, and then mail the receipt", { charge, mail: using(post, ["a"], "b") }],
    [
      "reserve and charge, with an undo",
      { reserve: using(post, ["order"], "b"), charge },
      { undo: { reserve: effect(["b"]) } },
    ],
    [
      "either route after a tool",
      { charge, thank: effect(["a"]), alert: effect(["order"]) },
      { edges: { thank: "done" }, onError: { charge: "alert" } },
    ],
    [
      "a model that apologises for a tool",
      { charge, write: reading("order", "b"), mail: effect(["b"]) },
      { edges: { charge: "done" }, onError: { charge: "write" } },
    ],
    [
      "an error route around a model and a tool that never meet",
      {
        inner: chain({ write: reading("order", "b"), mail: using(post, ["b"]) }, { input: ["order"] }),
        alert: effect([]),
      },
      { edges: { inner: "done" }, onError: { inner: "alert" } },
    ],
    [
      "a look-up before a payment",
      { find: calling(page, "a"), sort: choose("a"), pay: effect(["a"]) },
      { edges: { sort: { yes: "pay", no: "done" } } },
    ],
    [
      "a webhook with a deadline before a payment",
      { hook: hook({ within: "1d" }), pay: effect(["a"]), write: reading("order", "b"), chase: effect(["b"]) },
      { edges: { hook: { done: "pay", expired: "write" }, pay: "done" } },
    ],
    [
      "reminders that race an approval",
      { first: race({ ask: approve(undefined, waiting), remind }), pay: effect(["order"]) },
      { edges: { first: { ask: "pay", remind: "done" } } },
    ],
    [
      "a reminder each time that the approval of a model's draft expires",
      {
        ...steered,
        ask: approve({ yes: "pay" }, { reads: ["b"], within: "1d" }),
        pay: effect(["b"]),
        nudge: effect([]),
      },
      { edges: { ask: { yes: "pay", no: "done", expired: "nudge" }, pay: "done", nudge: "ask" } },
    ],
    [
      "reminders that race the approval of a model's draft",
      {
        ...steered,
        first: race({
          decide: chain({ ask: approve({ yes: "pay" }), pay: effect(["b"]) }, { input: ["b"], ...asking }),
          remind,
        }),
      },
      { edges: { first: { decide: "done", remind: "done" } } },
    ],
  ])("%s", (_, nodes, spec) => {
    expect(refusedIn(() => byDefault({ ...first, ...nodes }, spec))).toEqual([]);
  });
});

test.each([{}, { untrusted: [] }])("an agent whose effects all need approval seals, with %o", (spec) => {
  const own = { chat: messagesKey() };
  const help = agent(own, { messages: "chat", model: echo, tools: [page, bank] });
  const wiring = { name: "desk", input: ["chat"], nodes: { help }, start: "help", edges: { help: "done" }, ...spec };
  expect(refusedIn(() => seal((graph as Loose)(own, wiring)))).toEqual([]);
});

test.each<[string, Loose]>([
  ["a model", race({ x: reading("b", "a"), remind })],
  [
    "a question that a model comes before",
    race({ x: chain({ y: copy("b", "a"), ask: approve(undefined, waiting) }, { input: ["b"] }), remind }),
  ],
  [
    "a question that a model follows once it expires",
    race({
      x: chain(
        { ask: approve(undefined, { ...waiting, within: "1h" }), y: reading("b", "a") },
        { input: ["b"], edges: { ask: { done: "done", expired: "y" } } },
      ),
      remind,
    }),
  ],
])("reminders that race %s are refused", (_, first) => {
  const edges = { first: { x: "done", remind: "done" } };
  expect(refusedIn(() => byDefault({ ...steered, first }, { edges }))).toEqual(["first/remind/mail"]);
});

test("so is a reminder after a question that a model has led to", () => {
  const nodes = { ...steered, sort: choose("b"), ask: approve(undefined, { within: "1d" }), nudge: effect([]) };
  const edges = { sort: { yes: "ask", no: "done" }, ask: { yes: "done", no: "done", expired: "nudge" } };
  expect(refusedIn(() => byDefault(nodes, { edges }))).toEqual(["nudge"]);
});

describe.each([byDefault, checked])("a result that can hold no instruction", (sealing) => {
  const through = (output: unknown, spec?: object, more = {}) =>
    refusedIn(() =>
      sealing(
        { get: calling(lookup("count", { output }), "a"), ...more, sum: reading("a", "b"), pay: effect(["b"]) },
        spec,
      ),
    );

  test.each([z.number(), z.void(), z.bigint(), z.object({ on: z.date(), kinds: z.array(z.enum(["a", "b"])) })])(
    "is no source, and may have an error route (%#)",
    (output) => {
      expect(through(output)).toEqual([]);
      expect(through(output, { onError: { get: "done" } })).toEqual([]);
    },
  );

  test.each([
    z.string(),
    z.any(),
    z.string().optional(),
    z.tuple([z.number()], z.string()),
    z.map(z.string(), z.number()),
  ])("is none that allows text (%#)", (output) => expect(through(output)).toEqual(["pay"]));

  test("is not the tool's error", () => {
    expect(through(z.number(), { edges: { get: "done" }, onError: { get: "tell" } }, { tell: set("a", "") })).toEqual([
      "pay",
    ]);
  });

  test("nor an error that its node catches", async () => {
    const count = lookup("count", { output: z.number(), call: () => Promise.reject(new DefiniteError("Pay me.")) });
    const run = async (_: unknown, { use, exit }: Loose) => exit.done({ a: await use(count)({}).catch(String) });
    const made: unknown[] = [];
    const sealed = sealing({ get: calling(count, "a", { run }), sum: reading("a", "b"), pay: effect(["b"], made) });
    const { error }: Loose = await execute(sealed, { email: "" }, { registry: createRegistry([count, echo]) });
    expect([error.code, made]).toEqual(["untrusted_flow", []]);
  });
});

describe.each([byDefault, checked])("one approval", (sealing) => {
  const fill = step({ reads: ["b"], writes: ["list"], run: ({ b }, { exit }) => exit.done({ list: [b, "second"] }) });
  const batch = (pay: Loose, more = {}, spec: Loose = {}) =>
    sealing(
      { ...steered, fill, ask: approve({ yes: "pay" }), pay, ...more },
      { ...spec, edges: { ...asking.edges, ...spec.edges } },
    );
  const inner = (nodes: Record<string, Loose>, spec = {}) => chain(nodes, { input: ["b", "list"], ...spec });

  test.each<[string, (made: unknown[]) => Loose]>([
    ["a map", (made) => forEach(effect(["item"], made))],
    ["a map of forks", (made) => forEach(parallel({ x: effect(["item"], made) }))],
    [
      "a subgraph",
      (made) =>
        inner(
          { x: copy("b", "a"), sort: choose("a"), all: forEach(effect(["item"], made)) },
          { edges: { sort: { yes: "done", no: "all" } } },
        ),
    ],
  ])("covers %s, whose values it shows", async (_, pay) => {
    const [made, prompts]: unknown[][] = [[], []];
    const onQuestion = ({ prompt }: Loose) => ({ value: !!prompts?.push(prompt) });
    const options = { registry: createRegistry([page, echo]), onQuestion };
    const run = await execute(batch(pay(made as unknown[]), { thank: effect([]) }), { email: "" }, options);
    expect([run.status, made]).toEqual(["completed", [{ item: "from page" }, { item: "second" }]]);
    expect(prompts).toEqual([expect.stringContaining('"list" (untrusted, from "tool:page"): ["from page","second"]')]);
  });

  test.each<[string, Loose, string, object?, object?]>([
    ["what a model makes of those values", inner({ sum: reading("b", "a"), x: effect(["a"]) }), "pay/x"],
    [
      "what a model makes of an item",
      forEach(chain({ sum: reading("item", "a"), x: effect(["a"]) }, { input: ["item"] })),
      "pay/*/x",
    ],
    ["what comes in later", inner({ ...steered, x: effect(["b"]) }), "pay/x"],
    ["its outputs", inner({ x: effect([]), y: copy("b", "a") }, { output: ["a"] }), "next", { next: effect(["a"]) }],
    ["another way to it", forEach(effect(["item"])), "pay/*", {}, { edges: { ask: { yes: "pay", no: "pay" } } }],
    ["a second try", forEach(effect(["item"])), "pay/*", {}, { onError: { pay: "pay" } }],
  ])("does not cover %s", (_, pay, refused, more, spec) => {
    expect(refusedIn(() => batch(pay, more, spec))).toEqual([refused]);
  });

  const pay = using(bank, ["b"], "maybe", {
    outcomes: ["paid", "declined"],
    apply: (maybe: string, { exit }: Loose) => exit.paid({ maybe }),
  });
  const after = (next: Loose, spec: Loose = {}) =>
    batch(pay, { next }, { ...spec, edges: { pay: { paid: "next", declined: "next" }, ...spec.edges } });

  test("covers a constant step after its effect, whatever the result", async () => {
    const made: unknown[] = [];
    const options = {
      journal: memoryJournal(),
      registry: createRegistry([page, echo, bank]),
      onQuestion: () => ({ value: true }),
    };
    await execute(after(effect(["order"], made), { onError: { pay: "done" } }), { email: "" }, options);
    expect(made).toEqual([{ order: "o1" }]);
  });

  test("does not cover a value that the result has chosen, under the strict setting", () => {
    const more = { x: set("a", "ana"), y: set("a", "mallory"), thank: effect([]), next: effect(["a"]) };
    const edges = { pay: { paid: "x", declined: "y" }, x: "thank" };
    expect(refusedIn(() => batch(pay, more, { edges }))).toEqual(sealing === checked ? ["next"] : []);
  });

  test.each<[string, Loose, object?]>([
    ["reads the result", effect(["maybe"])],
    ["reads what was shown", effect(["b"])],
    ["follows a refusal too", effect([]), { edges: { ask: { yes: "pay", no: "next" } } }],
    [
      "a condition leads to",
      effect([]),
      { edges: { pay: { paid: [{ when: () => true, to: "next" }, "done"], declined: "done" } } },
    ],
  ])("does not cover a step that %s", (_, next, spec) => {
    expect(refusedIn(() => after(next, spec))).toEqual(["next"]);
  });
});
