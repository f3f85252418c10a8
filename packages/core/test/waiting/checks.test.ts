// What is refused before a run: by the builders, by seal and by preflight.
import { createRegistry, execute, preflight } from "pactgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { cause } from "../gates.ts";
import { asking, js, type Loose, line, step, thrownBy, toolNamed, writing } from "../plain.ts";
import { hear, nap, only, runOf, START } from "./parts.ts";

const state = {
  word: js.key(z.string()),
  other: js.key(z.string()),
  approved: js.key(z.boolean(), { origins: ["user"] }),
};
const hearing = (spec = {}) =>
  js.receive(state, { topic: "news", payload: z.string(), writes: ["word"], apply() {}, ...spec });
const reader = step(state, { reads: ["word"] });
const issuesOf = (nodes: Record<string, Loose>, spec = {}) =>
  thrownBy(() => line(state, nodes, spec)).issues.map(({ code, node }: Loose) => `${code} ${node}`);

describe("durations", () => {
  test.each([
    [0, 0],
    [1.5, 2],
    ["500ms", 500],
    ["30s", 30_000],
    ["5m", 300_000],
    ["1.5h", 5_400_000],
    ["3d", 259_200_000],
    ["1w", 604_800_000],
  ] as const)("%s is %i ms", async (duration, ms) => {
    const run = runOf(only(nap(duration)));
    await run.start();
    expect((await run.journal.read("r"))[1]).toMatchObject({ type: "waited", dueAt: START + ms });
  });

  const wrong = ["", "3", "3 d", " 3d", "3d\n", "3D", "3days", "-1s", "1e3s", ".5h", "1h30m", "1y", "9999999w"];
  test.each([...wrong, -1, Number.NaN, Infinity, null, 3n, new Date(0), {}])(
    "%o is refused by each builder",
    (given) => {
      const builders = [
        () => js.sleep(state, { for: given }),
        () => hearing({ within: given }),
        () => asking(state, {}, { within: given }),
      ];
      for (const build of builders) expect(thrownBy(build).code).toBe("duration_invalid");
    },
  );

  test("a sleep takes one of `for` and `until`", () => {
    for (const spec of [{}, { for: "1s", until: () => new Date() }])
      expect(thrownBy(() => js.sleep(state, spec)).code).toBe("duration_invalid");
  });

  test.each([new Date(Number.NaN), 5, "2030-01-01", undefined])(
    "an `until` that gives %o fails its node",
    async (given) => {
      const run = await js.execute(line(state, { pause: js.sleep(state, { until: () => given }) }), {});
      expect(run.error).toMatchObject({ code: "duration_invalid", node: "pause" });
    },
  );
});

describe.each([
  ["a question", asking(state, { word: "yes" }, { within: "1d" })],
  ["a receive node", hearing({ within: "1d" })],
])("%s with a deadline", (_, wait) => {
  test("must have `expired` routed", () => {
    expect(issuesOf({ wait })).toEqual(["unrouted_outcome wait"]);
  });

  test("has written nothing on that route", () => {
    const routed = (expired: string) => ({ edges: { wait: { done: "reader", expired }, reader: "done" } });
    expect(issuesOf({ wait, reader }, routed("reader"))).toEqual(["read_before_write reader"]);
    expect(line(state, { wait, reader }, routed("done")).plan.nodes[0].outcomes).toEqual(["done", "expired"]);
  });
});

describe("receive", () => {
  test.each([
    { topic: "" },
    { topic: 7 },
    { topic: "a\nb" },
    { topic: "x".repeat(201) },
    { payload: undefined },
    { apply: undefined },
    { contract: { sideEffectClass: "external", idempotency: "single-shot" } },
  ])("%o is refused by seal", (spec) => {
    expect(issuesOf({ news: hearing(spec) })).toEqual(["contract_invalid news"]);
  });

  test("cannot write a key that is reserved for people, whatever its contract claims", () => {
    const writes = ["approved"];
    expect(issuesOf({ news: hearing({ writes }) })).toEqual(["origin_forbidden news"]);
    expect(issuesOf({ news: hearing({ writes, contract: { sideEffectClass: "human" } }) })).toContain(
      "origin_forbidden news",
    );
    const edges = { first: { news: "done" } };
    expect(issuesOf({ first: js.race({ news: hearing({ writes }) }) }, { edges })).toEqual([
      "origin_forbidden first/news",
    ]);
  });

  test("needs a journal", async () => {
    const { sealed } = runOf(only(hear("news")));
    const refused = (code: string) => ({ code: "preflight_failed", issues: [{ code, node: "first" }] });
    await expect(execute(sealed, {}, { onQuestion() {} })).rejects.toMatchObject(refused("journal_required"));
  });
});

describe("race", () => {
  const [word, other] = [writing(state, { word: "w" }), writing(state, { other: "o" })];

  test("its branches may write one key, and seal knows what each outcome has written", () => {
    const nodes = { first: js.race({ a: word, b: word, c: other }), reader };
    const routed = (c: string) => ({ edges: { first: { a: "reader", b: "reader", c }, reader: "done" } });
    expect(line(state, nodes, routed("done")).plan.nodes[0].outcomes).toEqual(["a", "b", "c"]);
    expect(issuesOf(nodes, routed("reader"))).toEqual(["read_before_write reader"]);
  });

  test.each([
    ["an unrouted winner", { a: word, b: other }, { a: "done" }, "unrouted_outcome first"],
    ["no branches", {}, {}, "contract_invalid first"],
    ["a numeric name", { 1: word }, { 1: "done" }, "name_invalid first/1"],
    ["a branch with a deadline", { a: hearing({ within: "1d" }) }, { a: "done" }, "unrouted_outcome first/a"],
    ["a read of another branch's write", { a: word, b: reader }, { a: "done", b: "done" }, "read_before_write first"],
  ])("with %s is refused", (_, branches, first, issue) => {
    expect(issuesOf({ first: js.race(branches) }, { edges: { first } })).toContain(issue);
  });
});

describe("undo", () => {
  const nodes = { book: writing(state, { word: "w" }), later: writing(state, { other: "o" }) };

  test.each([
    ["writes", writing(state, { word: "" }), "contract_invalid"],
    ["has outcomes", step(state, { outcomes: ["done", "gone"] }), "unrouted_outcome"],
    ["reads what is written only later", step(state, { reads: ["other"] }), "read_before_write"],
    ["reads a key of another state", step({ far: state.word }, { reads: ["far"] }), "unknown_key"],
    [
      "retries an effect",
      step(state, { contract: { sideEffectClass: "external" }, retry: { attempts: 2 } }),
      "retry_unsafe",
    ],
    ["waits", asking(state), "contract_invalid"],
    ["is no node", () => {}, "contract_invalid"],
  ])("one that %s is refused", (_, book, code) => {
    expect(issuesOf(nodes, { undo: { book } })).toEqual([`${code} book/undo`]);
  });

  test("one for no node is refused", () => {
    expect(thrownBy(() => line(state, nodes, { undo: { boko: reader } })).message).toMatch(/undo for "boko".*"book"/);
  });

  test("preflight finds its capability before the run, and the undo calls it with its node's writes", async () => {
    const released: unknown[] = [];
    const capability = toolNamed("release", { call: (args) => void released.push(args) });
    const book = js.tool(state, {
      reads: ["word"],
      capability,
      args: ({ word }) => word,
      apply: (_, { exit }) => exit.done(),
    });
    const sealed = line(
      state,
      { ...nodes, fail: step(state, { run: () => Promise.reject(cause) }) },
      { undo: { book } },
    );
    expect(preflight(sealed, {})).toMatchObject({ ok: false, issues: [{ node: "book/undo" }] });
    expect((await execute(sealed, {}, { registry: createRegistry([capability]) })).undone).toEqual(["book"]);
    expect(released).toEqual(["w"]);
  });
});
