import {
  createRegistry,
  execute,
  map,
  memoryJournal,
  parallel,
  preflight,
  race,
  seal,
  selectTool,
  toMermaid,
  untrustedReport,
} from "pactgraph";
import { sleep } from "pactgraph/nodes";
import { describe, expect, test } from "vitest";
import { js, line } from "../plain.ts";
import {
  approve,
  calling,
  chain,
  checked,
  choose,
  copy,
  effect,
  hook,
  issuesOf,
  type Loose,
  lookup,
  set,
  state,
  step,
} from "./parts.ts";

const refused = (sealing: () => unknown) => issuesOf(sealing).map(({ code, node }) => `${code} ${node ?? ""}`.trim());
const asking = { edges: { ask: { yes: "pay", no: "done" } } };

describe("a refusal", () => {
  test("gives the path from the source, and the lines that mend it", () => {
    const nodes = { extract: copy("email", "a"), tidy: copy("a", "b"), sort: choose("b"), pay: effect(["order", "b"]) };
    const [issue] = issuesOf(() => checked(nodes, { edges: { sort: { yes: "pay", no: "done" } } }));
    expect(issue).toMatchObject({ code: "untrusted_flow", node: "pay", blocking: true });
    expect(issue?.message).toMatchInlineSnapshot(`
      "node "pay" is an effect, but may read untrusted content in "b", and lies on a route that untrusted content may choose.
            input:email → extract reads "email" → extract writes "a" → tidy reads "a" → tidy writes "b" → pay reads "b"
            input:email → extract reads "email" → extract writes "a" → tidy reads "a" → tidy writes "b" → sort reads "b" → sort chooses its outcome → pay runs
          Mend it in one of these ways:
            Ask a person on each such way to it: human(state, { outcomes: ["yes", "no"], clears: { yes: "pay" }, … }), with "yes" leading straight to "pay".
            Accept the risk: contract: { acceptsUntrusted: { keys: ["b"], route: true } }.
            If no outsider can shape "email", take it out of \`untrusted\`."
    `);
  });

  test("shortens a long path, and comes for each effect", () => {
    const copies = Array.from({ length: 50 }, (_, n) => [
      `c${n}`,
      n % 2 ? copy("a", "b") : copy(n ? "b" : "email", "a"),
    ]);
    const issues = issuesOf(() => checked({ ...Object.fromEntries(copies), pay: effect(["b"]), mail: effect(["a"]) }));
    expect(issues.map(({ node }) => node)).toEqual(["pay", "mail"]);
    expect(issues[0]?.message).toContain('input:email → … → c45 reads "a"');
  });

  test("comes from a subgraph's `untrusted` too, for the whole graph", () => {
    const inner = chain({ c: copy("email", "a") }, { input: ["email"], untrusted: ["email"], output: ["a"] });
    const nodes = {
      inner,
      page: calling(lookup("page"), "b"),
      pay: effect(["a"]),
      mail: effect(["b"]),
      own: effect(["email"]),
      ok: effect(["order"]),
    };
    expect(refused(() => seal(chain(nodes, { input: ["email"] })))).toEqual([
      "untrusted_flow pay",
      "untrusted_flow mail",
      "untrusted_flow own",
    ]);
  });

  test("comes for a node that holds a tool with effects, whatever class it states", () => {
    const fetch = lookup("fetch", { effects: ["network-egress"], idempotent: true });
    expect(refused(() => checked({ get: calling(fetch, "a", { reads: ["email"] }) }))).toEqual(["untrusted_flow get"]);
  });
});

describe("seal accepts", () => {
  const fetch = lookup("fetch", { effects: ["network-egress"], idempotent: true });
  const choice = chain(
    { sort: choose(), x: set("a", "x") },
    { input: ["email"], output: ["a"], edges: { sort: { yes: "x", no: "done" } } },
  );
  test.each<[string, Record<string, unknown>, object?]>([
    ["an effect beside untrusted work", { read: copy("email", "a"), pay: effect(["order"]) }],
    ["a key that is read before it becomes untrusted", { pay: effect(["a"]), read: copy("email", "a") }],
    ["a text that was replaced", { read: copy("email", "a"), reset: set("a", "x"), pay: effect(["a"]) }],
    ["a trusted result", { get: calling(lookup("orders", { trustedResult: true }), "a"), pay: effect(["a"]) }],
    ["a trusted payload", { hook: hook({ trustedPayload: true }), pay: effect(["a"]) }],
    ["an effect after a choice in a subgraph", { choice, pay: effect(["order"]) }],
    [
      "an effect after a map",
      {
        fill: step({ reads: ["email"], writes: ["list?"] }),
        each: map(state, { over: "list", as: "item", each: step({ reads: ["item"] }) } as Loose),
        pay: effect(["order"]),
      },
    ],
    ["fetches in parallel", { both: parallel({ x: calling(fetch, "a"), y: calling(fetch, "b") }) }],
    ["a fetch with an error route", { get: calling(fetch, "a") }, { onError: { get: "done" } }],
    [
      "a fetch that races a timer",
      { first: race({ got: calling(fetch, "a"), late: sleep(state, { for: "1s" }) }) },
      { edges: { first: { got: "done", late: "done" } } },
    ],
    [
      "an undo that only trusted nodes follow",
      { read: copy("email", "a"), hold: effect([]), pay: effect([]) },
      { undo: { hold: effect(["order"]) } },
    ],
    ["a cleared effect", { ask: approve({ yes: "pay" }), pay: effect(["email"]) }, asking],
    ["a waived key", { pay: effect(["email"], [], { acceptsUntrusted: { keys: ["email"] } }) }],
    ["a waived route", { ask: choose(), pay: effect([], [], { acceptsUntrusted: { route: true } }) }, asking],
  ])("%s", (_, nodes, spec) => {
    expect(issuesOf(() => checked(nodes, spec))).toEqual([]);
  });
});

describe("a clearance and a waiver reach no further than they say", () => {
  test.each<[string, Record<string, unknown>, object]>([
    [
      "the next effect",
      { ask: approve({ yes: "first" }), first: effect(["email"]), pay: effect(["email"]) },
      { edges: { ask: { yes: "first", no: "done" } } },
    ],
    [
      "the route after another answer",
      { ask: approve({ yes: "first" }), first: effect(["email"]), pay: effect([]) },
      { edges: { ask: { yes: "first", no: "pay" } } },
    ],
    [
      "another outcome",
      { ask: approve({ yes: "pay" }), pay: effect(["email"]) },
      { edges: { ask: { yes: "pay", no: "pay" } } },
    ],
    [
      "the question's error route",
      { ask: approve({ yes: "pay" }), pay: effect(["email"]) },
      { ...asking, onError: { ask: "pay" } },
    ],
    [
      "the effect's own error route",
      { ask: approve({ yes: "pay" }), pay: effect(["email"]) },
      { ...asking, onError: { pay: "pay" } },
    ],
    ["the start", { pay: effect(["email"]), ask: approve({ yes: "pay" }) }, asking],
    ["a question without clears", { ask: approve(undefined), pay: effect(["email"]) }, asking],
    [
      "another key",
      { c: copy("email", "a"), pay: effect(["email", "a"], [], { acceptsUntrusted: { keys: ["a"], route: true } }) },
      {},
    ],
    [
      "the route, with a key's waiver",
      { ask: choose(), pay: effect(["email"], [], { acceptsUntrusted: { keys: ["email"] } }) },
      asking,
    ],
  ])("%s", (_, nodes, spec) => {
    expect(refused(() => checked(nodes, spec))).toEqual(["untrusted_flow pay"]);
  });
});

describe("bad input", () => {
  const pay = effect(["email"]);
  const waiving = (acceptsUntrusted: unknown) => ({ pay: effect(["email"], [], { acceptsUntrusted }) });
  test.each<[string, Record<string, unknown>, object, string]>([
    [
      "a node between",
      { ask: approve({ yes: "pay" }), tidy: step({}), pay },
      { edges: { ask: { yes: "tidy", no: "done" } } },
      'that edge leads to "tidy"',
    ],
    [
      "conditions",
      { ask: approve({ yes: "pay" }), pay },
      { edges: { ask: { yes: [{ when: () => true, to: "pay" }, "done"], no: "done" } } },
      "has conditions",
    ],
    ["an unknown outcome", { ask: approve({ yse: "pay" }), pay }, asking, 'Did you mean "yes"?'],
    ["an unknown node", { ask: approve({ yes: "pya" }), pay }, asking, 'that edge leads to "pay"'],
    [
      "an expiry",
      { ask: approve({ expired: "pay" }, { within: "1d" }), pay },
      { edges: { ask: { yes: "done", no: "done", expired: "pay" } } },
      "nobody has answered",
    ],
    [
      "a parallel",
      { ask: approve({ yes: "pay" }), pay: parallel({ pay }) },
      asking,
      "not a single node, a map or a subgraph",
    ],
    [
      "a subgraph with no effect",
      { ask: approve({ yes: "pay" }), pay: chain({ x: step({}) }) },
      asking,
      "has no effect",
    ],
    ["a waiver of results, with no tool", waiving({ results: true }), {}, "no tool, model or topic"],
    ["no effect", { ask: approve({ yes: "pay" }), pay: step({}) }, asking, "has no effect"],
    [
      "a branch",
      { both: parallel({ ask: approve({ done: "pay" }, { outcomes: ["done"] }) }), pay },
      {},
      "it is a branch",
    ],
    ["an empty clears", { ask: approve({}), pay }, asking, "names nothing"],
    ["a clears that is text", { ask: approve("pay"), pay }, asking, "names nothing"],
    ["clears on a plain node", { ask: step({ clears: { done: "pay" } }), pay }, {}, 'unknown field "clears"'],
    ["an empty waiver", waiving({}), {}, "names nothing"],
    ["a waiver of no keys", waiving({ keys: [], route: false }), {}, "names nothing"],
    ["a waiver that is true", waiving(true), {}, "invalid acceptsUntrusted. Use an object like"],
    ["a waiver that is null", waiving(null), {}, "invalid acceptsUntrusted. Use an object like"],
    ["a waiver of an unread key", waiving({ keys: ["emial"] }), {}, 'Did you mean "email"?'],
    ["a misspelled waiver", waiving({ keys: ["email"], rout: true }), {}, 'Did you mean "route"?'],
    ["an untrusted key that is no input", { pay }, { untrusted: ["a"] }, "not one of its inputs"],
    ["an untrusted that is no list", { pay }, { untrusted: true }, "not a list"],
    ["a trustedPayload that is text", { hook: hook({ trustedPayload: "no" }) }, {}, "not true or false"],
  ])("%s", (_, nodes, spec, words) => {
    expect(issuesOf(() => checked(nodes, spec))).toMatchObject([
      { code: "contract_invalid", message: expect.stringContaining(words) },
    ]);
  });

  test("a trustedResult that is text", () => {
    expect(() => lookup("x", { trustedResult: "no" })).toThrow("invalid trustedResult. Use true or false");
  });
});

describe("preflight", () => {
  const issuesWith = (sealed: Loose, tool: Loose) => preflight(sealed, { registry: createRegistry([tool]) }).issues;

  test("lists each waiver", () => {
    const pay = effect(["email"], [], { acceptsUntrusted: { keys: ["email"] } });
    const sealed = checked({ inner: chain({ pay }, { input: ["email"] }), plain: effect([]) });
    expect(preflight(sealed).waivers).toEqual([{ node: "inner/pay", keys: ["email"], route: false }]);
  });

  test("is the first to know a selector's tool", async () => {
    const get = calling(selectTool({ name: "orders" }), "a");
    expect(issuesOf(() => checked({ get, pay: effect(["a"]) }))[0]?.message).toContain(
      "the tool itself in place of a selector",
    );
    for (const [trustedResult, sources] of [
      [true, undefined],
      [false, ["shop/orders"]],
    ] as const) {
      const registry = createRegistry([lookup("orders", { id: "shop/orders", trustedResult })]);
      const run = await execute(checked({ get }), { email: "" }, { registry });
      expect(run.envelope.get("a")?.sources).toEqual(sources);
    }
  });

  test("refuses a stand-in that is less trusted than the tool that was sealed", () => {
    const orders = lookup("orders", { trustedResult: true });
    const sealed = checked({ get: calling(orders, "a"), pay: effect(["a"]) });
    expect(issuesWith(sealed, orders)).toEqual([]);
    expect(issuesWith(sealed, lookup("orders"))).toMatchObject([
      { code: "untrusted_flow", node: "pay", blocking: true },
    ]);
  });

  test("refuses a selector's tool that turns out to have effects", () => {
    const sealed = checked({ get: calling(selectTool({ name: "find" }), "a", { reads: ["email"] }) });
    expect(issuesWith(sealed, lookup("find"))).toEqual([]);
    const fetch = lookup("find", { effects: ["network-egress"], idempotent: true });
    expect(issuesWith(sealed, fetch)).toMatchObject([{ code: "untrusted_flow", node: "get", blocking: true }]);
  });
});

describe("a graph with no model and no thread", () => {
  const { kept: _, ...plain } = state;
  const build = (marked: boolean, spec: object = {}) => {
    const orders = lookup("orders", { trustedResult: marked });
    const nodes = {
      get: calling(orders, "a"),
      ask: approve(marked ? { yes: "pay" } : undefined),
      pay: effect(["a"]),
      hook: hook({ trustedPayload: marked }),
    };
    const edges = { get: "ask", ...asking.edges, pay: "hook", hook: "done" };
    const sealed = seal(js.graph(plain, { name: "test", nodes, start: "get", edges, ...spec })) as Loose;
    return { sealed, registry: createRegistry([orders]) };
  };

  test("keeps its plan, fingerprint and records, whatever its parts say", async () => {
    const [plain, marked] = await Promise.all(
      [build(false), build(true)].map(async ({ sealed, registry }) => {
        const journal = memoryJournal();
        await execute(sealed, {}, { journal, registry, runId: "r", onQuestion: () => ({ value: true }) });
        const varying = ["at", "id", "token", "idempotencyKey"];
        return JSON.stringify(await journal.read("r"), (name, part) => (varying.includes(name) ? undefined : part));
      }),
    );
    expect(marked).toBe(plain);
    expect(plain).not.toMatch(/flow|sources|trusted/);
    expect(untrustedReport(build(true).sealed)).toBeUndefined();
  });

  test("has another fingerprint under the strict setting", () => {
    expect(build(true, { untrusted: [] }).sealed.fingerprint).not.toBe(build(true).sealed.fingerprint);
  });
});

test("past its budget, seal still finds a flow", () => {
  const names = Array.from({ length: 600 }, (_, n) => `k${n}`);
  const wide = { ...state, ...Object.fromEntries(names.map((name) => [name, state.a])) };
  const writing = (to: string, reads: string[]) => js.node(wide, { reads, writes: [to], run() {} });
  const pay = js.node(wide, { reads: names, contract: { sideEffectClass: "local" }, run() {} });
  const nodes = { ...Object.fromEntries(names.map((name, n) => [`n${n}`, writing(name, n ? [] : ["email"])])), pay };
  const issues = issuesOf(() => line(wide, nodes, { input: ["email"], untrusted: ["email"] }));
  expect(issues).toMatchObject([{ message: expect.stringContaining('untrusted content in "k0".') }]);
});

test("the report and the diagram show sources, untrusted values and who clears an effect", () => {
  const nodes = {
    get: calling(lookup("page"), "a", { reads: ["email"] }),
    ask: approve({ yes: "pay" }),
    pay: effect(["a", "order"]),
  };
  const sealed = checked(nodes, asking);
  const both = ["input:email", "tool:page"];
  expect(untrustedReport(sealed)).toEqual({
    nodes: [
      { node: "", sources: ["input:email"], writes: {} },
      { node: "get", sources: ["tool:page"], writes: { a: both } },
    ],
    effects: [{ node: "pay", reads: { a: both }, route: both, clearedBy: ["ask"], checkedInRun: false }],
  });
  const diagram = toMermaid(sealed);
  expect(diagram).toContain('"start<br>source input#58;email"');
  expect(diagram).toContain('"get<br>source tool#58;page, untrusted a"');
  expect(diagram).toContain('"pay<br>external, idempotency unknown, cleared by ask"');
});
