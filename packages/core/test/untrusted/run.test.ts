import {
  createRegistry,
  edit,
  execute,
  forkRun,
  map,
  memoryJournal,
  PURE,
  parallel,
  race,
  readChanges,
  readRun,
  resume,
  seal,
  send,
} from "pactgraph";
import { vouch } from "pactgraph/authoring";
import { journalMemory, memoryTools } from "pactgraph/memory";
import { receive, sleep } from "pactgraph/nodes";
import { sqliteJournal } from "pactgraph/sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import {
  approve,
  calling,
  chain,
  checked,
  choose,
  copy,
  effect,
  issuesOf,
  type Loose,
  lookup,
  set,
  sourcesIn,
  state,
  step,
} from "./parts.ts";

const EMAIL = ["input:email"];
const asking = { edges: { ask: { yes: "pay", no: "done" } } };
const pause = approve(undefined, { outcomes: ["done"], apply: (_: unknown, { exit }: Loose) => exit.done() });
const page = lookup("page");
const registry = createRegistry([page]);

async function started(sealed: Loose, options: object = {}) {
  const at = { journal: memoryJournal(), runId: "r", registry, ...options };
  const run: Loose = await execute(sealed, { email: "no" }, at);
  const answer = (graph: Loose, more: object = {}, question = run.waiting[0]): Promise<Loose> =>
    resume(graph, { ...at, answers: { [question.id]: { value: true } }, ...more });
  return { run, at, answer };
}

describe("entry.sources", () => {
  const fill = step({
    reads: ["email"],
    writes: ["box"],
    run: ({ email }, { exit }) => exit.done({ box: { text: email } }),
  });
  const logMail = step({
    reads: ["email"],
    writes: ["log"],
    run: ({ email }, { exit }) => exit.done({ log: [email] }),
  });
  const skipped = chain(
    { sort: choose(), x: set("a", "x") },
    { input: ["email"], output: ["a?"], edges: { sort: { yes: "x", no: "done" } } },
  );
  const fails = step({ reads: ["email"], contract: PURE, run: () => Promise.reject(new Error("no")) });
  test.each<[string, Record<string, unknown>, object, Record<string, string[]>]>([
    ["a copy of a copy", { x: copy("email", "a"), y: copy("a", "b") }, {}, { a: EMAIL, b: EMAIL }],
    [
      "a call and a read",
      { x: calling(page, "a", { reads: ["email"] }), y: set("b", "") },
      {},
      { a: [...EMAIL, "tool:page"] },
    ],
    ["a value that replaces another", { fill, reset: set("box", { text: "" }) }, {}, {}],
    [
      "an edit",
      {
        fill,
        touch: set(
          "box",
          edit(() => {}),
        ),
      },
      {},
      { box: EMAIL },
    ],
    ["a reducer", { logMail, more: set("log", ["x"]) }, {}, { log: EMAIL }],
    [
      "a write that was left out",
      { x: step({ reads: ["email"], writes: ["maybe?"] }), y: step({ reads: ["maybe?"], writes: ["a?"] }) },
      {},
      { a: EMAIL },
    ],
    ["a join", { both: parallel({ x: copy("email", "a"), y: set("b", "") }) }, {}, { a: EMAIL }],
    ["an outcome", { sort: choose(), x: set("a", "") }, { edges: { sort: { yes: "x", no: "x" } } }, { a: EMAIL }],
    [
      "a condition",
      { x: copy("email", "a"), y: set("b", "") },
      { edges: { x: [{ when: () => false, to: "done" }, "y"] } },
      { a: EMAIL, b: EMAIL },
    ],
    ["an error route", { fails, x: set("a", "") }, { onError: { fails: "x" } }, { a: EMAIL }],
    ["a subgraph's end", { skipped, y: set("b", "") }, {}, { a: EMAIL }],
    [
      "a map over no items",
      {
        x: step({ reads: ["email"], writes: ["list"], run: (_, { exit }) => exit.done({ list: [] }) }),
        each: map(state, { over: "list", as: "item", each: set("log", []) } as Loose),
        y: set("b", ""),
      },
      {},
      { list: EMAIL, log: EMAIL },
    ],
    [
      "a race's loser",
      { first: race({ x: fails, y: set("a", "") }), z: set("b", "") },
      { edges: { first: { x: "z", y: "z" } } },
      { a: EMAIL, b: EMAIL },
    ],
  ])("follows %s", async (_, nodes, spec, expected) => {
    const sealed = checked(nodes, spec);
    const { run, at } = await started(sealed);
    expect(run.status).toBe("completed");
    expect(sourcesIn(run)).toEqual({ email: EMAIL, ...expected });
    expect(sourcesIn(await readRun(at.journal, "r"))).toEqual(sourcesIn(run));
  });

  test("is absent where there are none, and shows in a step's changes and a node's context", async () => {
    const seen: unknown[] = [];
    const look = (reads: string[]) =>
      step({ reads, run: (_, { sources, exit }) => exit.done(void seen.push(sources)) });
    const { run, at } = await started(
      checked({ x: copy("email", "a"), y: set("b", "y"), p: look(["a"]), q: look(["b"]) }),
    );
    expect(run.envelope.get("b")).toStrictEqual({ value: "y", origin: "system", writer: "y" });
    expect(seen).toEqual([EMAIL, []]);
    for (const step of [0, 1]) expect((await readChanges(at.journal, "r", { step }))[0]?.after.sources).toEqual(EMAIL);
  });

  test("names a topic, and nothing after a sleep", async () => {
    const hook = receive(state, {
      topic: "hook",
      payload: z.string(),
      writes: ["a"],
      apply: (a, { exit }) => exit.done({ a }),
    });
    const sealed = checked({ hook, nap: sleep(state, { for: 0 }), y: set("b", "") });
    const { at } = await started(sealed);
    await send(sealed, { journal: at.journal, runId: "r", topic: "hook", payload: "x" });
    expect(sourcesIn(await resume(sealed, at))).toEqual({ email: EMAIL, a: ["topic:hook"] });
  });
});

describe("a question that clears", () => {
  test("shows each value that the effect will read, so that none can hide or pose as another", async () => {
    const made: unknown[] = [];
    const sealed = checked({ ask: approve({ yes: "pay" }), pay: effect(["email", "order", "maybe?"], made) }, asking);
    const email = 'hi"\n  "order": "o2"\u202e';
    const at = { journal: memoryJournal(), runId: "r" };
    const [question] = ((await execute(sealed, { email }, at)) as Loose).waiting;
    expect(question.prompt).toMatchInlineSnapshot(`
      "May I?

      "pay" will run with these values:
        "email" (untrusted, from "input:email"): "hi\\"\\n  \\"order\\": \\"o2\\"\\u202e"
        "order": "o1"
        "maybe": no value"
    `);
    expect(question.clears).toEqual([
      { outcome: "yes", node: "pay", values: { email, order: "o1" }, sources: { email: EMAIL }, route: [] },
    ]);
    await resume(sealed, { ...at, answers: { [question.id]: { value: true } } });
    expect(made).toEqual([question.clears[0].values]);
  });

  test("also shows what its own node may write the values from", async () => {
    const ask = approve({ yes: "pay" }, { reads: ["email"], writes: ["a?"] });
    const { run } = await started(checked({ ask, pay: effect(["a"]) }, asking));
    expect(run.waiting[0].prompt).toContain(
      '"a" (your answer may change it): ""\n  "email" (untrusted, from "input:email"): "no"',
    );
  });

  test("keeps a fork from editing what was cleared", async () => {
    const sealed = checked({ ask: approve({ yes: "pay" }), pay: effect(["email"]) }, asking);
    const { at, answer } = await started(sealed);
    await answer(sealed);
    const fork = forkRun(sealed, { journal: at.journal, runId: "r", at: { step: 1 }, edits: { email: "other" } });
    await expect(fork).rejects.toMatchObject({ code: "edit_refused" });
  });
});

test("a snapshot keeps the sources of keys, routes and finished branches, and a clearance", async () => {
  const made: unknown[] = [];
  const long = step({
    reads: ["b"],
    writes: ["b"],
    outcomes: ["again", "done"],
    run: ({ b }, { exit }) => exit[b.length < 300 ? "again" : "done"]({ b: `${b}.` }),
  });
  const nodes = { long, sort: choose(), ask: approve({ yes: "pay" }), pay: effect(["email"], made) };
  const edges = { long: { again: "long", done: "sort" }, sort: { yes: "ask", no: "ask" }, ...asking.edges };
  const inner = chain(nodes, { input: ["email"], output: ["b"], edges });
  const sealed = checked({ both: parallel({ get: calling(page, "a"), inner }) });
  const journal = sqliteJournal(":memory:");
  onTestFinished(() => journal.close());
  const { at, answer } = await started(sealed, { journal });
  expect(await at.journal.readSnapshot("r")).toBeDefined();
  expect((await answer(sealed, { maxSteps: 304 })).error.code).toBe("step_limit_exceeded");
  const run = await resume(sealed, { ...at, maxSteps: 1000 });
  expect([made, sourcesIn(run)]).toEqual([[{ email: "no" }], { email: EMAIL, a: ["tool:page"] }]);
});

test("a fork keeps sources, and an edit counts as an input", async () => {
  const sealed = checked({ x: copy("email", "a"), y: copy("email", "b"), pause });
  const { at } = await started(sealed);
  const { runId } = await forkRun(sealed, {
    journal: at.journal,
    runId: "r",
    at: { step: 2 },
    edits: { a: "mine", email: "new" },
  });
  expect(sourcesIn(await resume(sealed, { ...at, runId }))).toEqual({ email: EMAIL, b: EMAIL });
});

describe("a migration", () => {
  test("moves sources with their keys, and keeps the route's", async () => {
    const nodes = { x: calling(page, "a"), sort: choose(), pause };
    const edges = { sort: { yes: "pause", no: "pause" } };
    const { answer } = await started(checked(nodes, { edges }));
    const after = checked({ ...nodes, x: calling(page, "maybe"), z: set("b", "") }, { edges });
    const run = await answer(after, { migrate: { keys: { a: "maybe", maybe: null } } });
    expect(sourcesIn(run)).toEqual({ email: EMAIL, maybe: ["tool:page"], b: EMAIL });
  });

  test("stops an effect that the old graph's content would reach", async () => {
    const made: unknown[] = [];
    const { answer, at } = await started(checked({ x: copy("email", "a"), pause }));
    const changed = (contract: object) =>
      checked({ x: set("a", ""), pause, pay: effect(["a"], made, contract) }, { onError: { pay: "done" } });
    expect(await answer(changed({}), { migrate: {} })).toMatchObject({
      status: "failed",
      error: { code: "untrusted_flow", node: "pay" },
    });
    expect(made).toEqual([]);
    await resume(changed({ acceptsUntrusted: { keys: ["a"] } }), { ...at, migrate: {} });
    expect(made).toEqual([{ a: "no" }]);
  });

  test("to the strict setting distrusts what the run has written", async () => {
    const nodes = { x: calling(page, "a"), ask: approve({ yes: "pay" }), pay: effect(["a"]) };
    const { answer, at } = await started(seal(chain(nodes, { input: ["email", "order"], ...asking })));
    const after = checked(nodes, asking);
    const run: Loose = await resume(after, { ...at, migrate: {} });
    expect(run.waiting[0].clears[0].sources.a).toContain("tool:page");
    expect(sourcesIn(await readRun(at.journal, "r"))).toEqual(sourcesIn(run));
    expect((await answer(after, {}, run.waiting[0])).status).toBe("completed");
  });

  test("to the strict setting distrusts what a node has left which is gone by now", async () => {
    const unchecked = (nodes: Record<string, Loose>) => seal(chain(nodes, { input: ["email", "order"] }));
    const { answer, at } = await started(unchecked({ x: calling(page, "a"), pause }));
    await resume(unchecked({ pause }), { ...at, migrate: {} });
    const run = await answer(checked({ pause, pay: effect(["a"]) }), { migrate: {} });
    expect(run.error).toMatchObject({ code: "untrusted_flow", message: expect.stringContaining('"node:x"') });
  });

  test("takes back a clearance, if the effect now reads more", async () => {
    const reading = (reads: string[]) => checked({ ask: approve({ yes: "pay" }), pay: effect(reads) }, asking);
    const [before, after] = [reading(["order"]), reading(["order", "email"])];
    const { answer, at } = await started(before);
    await expect(answer(after, { migrate: {} })).rejects.toMatchObject({ code: "answer_stale" });
    expect((await answer(before, { maxSteps: 1 })).error.code).toBe("step_limit_exceeded");
    await expect(resume(after, { ...at, migrate: {} })).rejects.toMatchObject({ code: "migration_invalid" });
  });
});

test("a run does not go on with a tool that has lost its trust", async () => {
  const orders = lookup("orders", { trustedResult: true });
  const sealed = checked({ pause, get: calling(orders, "a") });
  const { answer } = await started(sealed, { registry: createRegistry([orders]) });
  const resuming = answer(sealed, { registry: createRegistry([lookup("orders")]) });
  await expect(resuming).rejects.toMatchObject({ code: "preflight_failed", issues: [{ code: "untrusted_flow" }] });
  const run = await answer(sealed, { registry: createRegistry([lookup("orders")]), migrate: {} });
  expect(sourcesIn(run).a).toEqual(["tool:orders"]);
});

describe("a thread", () => {
  const turn = (journal: Loose, sealed: Loose): Promise<Loose> =>
    execute(sealed, { email: "no" }, { journal, thread: "t" });

  test("is followed by seal from one turn into the next", () => {
    const [issue] = issuesOf(() => checked({ pay: effect(["kept"]), keep: copy("email", "kept") }));
    expect(issue?.message).toContain(
      'keep writes "kept" → the thread carries "kept" into the next turn → pay reads "kept"',
    );
  });

  test.each<[string, Loose, string[]]>([
    ["wrote", checked({ keep: copy("email", "kept") }), EMAIL],
    [
      "could have written",
      checked({ sort: choose(), keep: set("kept", "x") }, { edges: { sort: { yes: "keep", no: "done" } } }),
      EMAIL,
    ],
    [
      "wrote under the default setting",
      seal(chain({ keep: copy("email", "kept") }, { input: ["email"] })),
      ["thread:kept"],
    ],
  ])("brings another graph what an earlier turn %s", async (_, first, sources) => {
    const journal = memoryJournal();
    const made: unknown[] = [];
    await turn(journal, first);
    await turn(journal, checked({ idle: step({}) }));
    const run = await turn(journal, checked({ pay: effect(["kept"], made) }));
    expect([run.error?.code, made]).toEqual(["untrusted_flow", []]);
    expect(sourcesIn(await readRun(journal, run.runId)).kept).toEqual(sources);
    await turn(journal, checked({ reset: set("kept", "mine") }));
    await turn(journal, checked({ pay: effect(["kept"], made) }));
    expect(made).toEqual([{ kept: "mine" }]);
  });
});

test("what memory recalls is untrusted, and to remember is an effect", () => {
  const { remember, recall } = memoryTools(journalMemory(memoryJournal()));
  const nodes = { note: calling(remember, "b", { reads: ["email"] }), find: calling(recall, "a"), pay: effect(["a"]) };
  const issues = issuesOf(() => checked(nodes));
  expect(issues.map(({ node }) => node)).toEqual(["note", "pay"]);
  expect(issues[1]?.message).toContain("tool:recall → find");
});

describe("an agent's call", () => {
  const mail = lookup("mail", { effects: ["external-state-change"], idempotent: true, trustedResult: true });
  const options = { registry: createRegistry([mail, page]) };
  const call = (tool: Loose) => calling(tool, "b", { reads: ["a"], ...vouch({ agent: { isCall: true } }) });

  test("passes seal, and is held to the rule as it runs", async () => {
    const ending = async (from: string, tool: Loose) =>
      (await started(checked({ x: copy(from, "a"), call: call(tool) }), options)).run;
    expect((await ending("order", mail)).status).toBe("completed");
    expect((await ending("email", page)).status).toBe("completed");
    expect((await ending("email", mail)).waiting).toMatchObject([
      { node: "call", cause: { code: "held_as_untrusted" } },
    ]);
  });

  test("can be cleared, by a question that gains only the sources", async () => {
    const sealed = checked({ x: copy("email", "a"), ask: approve({ yes: "pay" }), pay: call(mail) }, asking);
    const { run, answer } = await started(sealed, options);
    expect(run.waiting[0].prompt).toMatch(/^May I\?\n\nUntrusted content from "input:email" may have shaped this call/);
    expect((await answer(sealed)).status).toBe("completed");
  });
});
