// The default setting: content is untrusted once a model has read it.
import {
  createRegistry,
  execute,
  graph,
  key,
  memoryJournal,
  race,
  resume,
  seal,
  selectTool,
  untrustedReport,
} from "pactgraph";
import { stream } from "pactgraph/nodes";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import {
  approve,
  byDefault,
  calling,
  chain,
  choose,
  copy,
  echo,
  effect,
  forEach,
  hook,
  issuesOf,
  type Loose,
  lookup,
  reading,
  refusedIn,
  sourcesIn,
  step,
} from "./parts.ts";

const page = lookup("page");
const get = calling(page, "a");
const asking = { edges: { ask: { yes: "pay", no: "done" } } };

test("a refusal says where the text came from, which model read it, and what mends it", () => {
  const [issue] = issuesOf(() => byDefault({ get, sum: reading("a", "b"), pay: effect(["b"]) }));
  expect(issue?.message).toMatchInlineSnapshot(`
    "node "pay" is an effect, but may read untrusted content in "b".
          tool:page → get takes it in → get writes "a" → sum reads "a" → sum asks a model → sum writes "b" → pay reads "b"
        Text from "tool:page" may steer the model "model:echo" in node "sum".
        Mend it in one of these ways:
          Ask a person on each such way to it: human(state, { outcomes: ["yes", "no"], clears: { yes: "pay" }, … }), with "yes" leading straight to "pay".
          Accept the risk: contract: { acceptsUntrusted: { keys: ["b"] } }.
          If no outsider can shape the results of "tool:page", define it with trustedResult: true."
  `);
});

test("a refusal says how to trust each source, and that a selector's tool may be no effect", () => {
  const sum = reading("a", "b", { reads: ["a", "maybe"] });
  const find = calling(selectTool({ name: "find" }), "a", { kind: "tool", reads: ["b"] });
  const [issue] = issuesOf(() => byDefault({ get, hook: hook({ writes: ["maybe"] }), sum, find }));
  expect(issue?.message).toMatch(/contract: PURE.*"tool:page", define it.*"hook", receive them/s);
});

test.each<[string, Record<string, unknown>, object?]>([
  ["wrote from a message", { hook: hook(), sum: reading("a", "b"), pay: effect(["b"]) }],
  ["wrote from a copy", { get, x: copy("a", "b"), sum: reading("b", "a"), y: copy("a", "b"), pay: effect(["b"]) }],
  [
    "chose",
    { get, sum: reading("a", "b"), sort: choose("b"), pay: effect([]) },
    { edges: { sort: { yes: "pay", no: "done" } } },
  ],
  ["made fail", { get, sum: reading("a", "b"), pay: effect([]) }, { onError: { sum: "pay" } }],
  [
    "made fail in a subgraph",
    { inner: chain({ get, sum: reading("a", "b") }), pay: effect([]) },
    { onError: { inner: "pay" } },
  ],
  ["wrote from an item", { get: calling(page, "list"), all: forEach(reading("item", "log")), pay: effect(["log"]) }],
  [
    "wrote from a tool's error",
    { get, tell: step({ writes: ["b"] }), sum: reading("b", "a"), pay: effect(["a"]) },
    { edges: { get: "done" }, onError: { get: "tell" } },
  ],
  [
    "made win",
    { get, first: race({ x: reading("a", "b"), y: step({}) }), pay: effect([]) },
    { edges: { first: { x: "pay", y: "done" } } },
  ],
  ["wrote in an earlier turn", { pay: effect(["kept"]), get, sum: reading("a", "kept") }],
])("seal refuses an effect with what a model %s", (_, nodes, spec) => {
  expect(refusedIn(() => byDefault(nodes, spec))).toEqual(["pay"]);
});

test("only what a model has made of outside content has sources", async () => {
  const sealed = byDefault({ get, sum: reading("a", "b"), own: reading("order", "maybe") });
  const run = await execute(sealed, { email: "" }, { registry: createRegistry([page, echo]) });
  expect(sourcesIn(run)).toEqual({ b: ["tool:page"] });
});

test("a question that clears names the source and the model", async () => {
  const sealed = byDefault(
    { get, sum: reading("a", "b"), ask: approve({ yes: "pay" }), pay: effect(["a", "b"]) },
    asking,
  );
  const run: Loose = await execute(
    sealed,
    { email: "" },
    { journal: memoryJournal(), registry: createRegistry([page, echo]) },
  );
  expect(run.waiting[0].prompt).toMatchInlineSnapshot(`
    "May I?

    "pay" will run with these values:
      "a": "from page"
      "b" (untrusted, from "tool:page"): "from page"
    It was read by "model:echo"."
  `);
});

test("a question gives a file's size in place of its bytes", async () => {
  const talk = [{ role: "user", content: "", attachments: [{ mediaType: "image/png", data: new Uint8Array(1000) }] }];
  const sealed = byDefault({ ask: approve({ yes: "pay" }), pay: effect(["talk"]) }, { ...asking, input: ["talk"] });
  const run: Loose = await execute(sealed, { talk }, { journal: memoryJournal() });
  expect(run.waiting[0].prompt).toContain('"data":"[a file of 1000 bytes]"');
  expect(run.waiting[0].clears[0].values).toEqual({ talk });
});

test("what an author says of trust changes no fingerprint", () => {
  const nodes = { get, sum: reading("a", "b"), ask: approve(undefined) };
  const fingerprints = [
    { ...nodes, pay: effect(["b"], [], { acceptsUntrusted: { keys: ["b"] } }) },
    { ...nodes, ask: approve({ yes: "pay" }), pay: effect(["b"]) },
    { ...nodes, get: calling(lookup("page", { trustedResult: true }), "a"), pay: effect(["b"]) },
  ].map((variant) => byDefault(variant, asking).fingerprint);
  expect(new Set(fingerprints).size).toBe(1);
});

test("a graph whose models can meet nothing and cause nothing is not checked", () => {
  const own = { task: key(z.string()) };
  const write = stream(own, {
    reads: ["task"],
    model: echo,
    prompt: ({ task }) => task,
    apply: (_, { exit }) => exit.done(),
  });
  const sealed = seal(
    graph(own, { name: "write", input: ["task"], nodes: { write }, start: "write", edges: { write: "done" } }),
  );
  expect([untrustedReport(sealed), sealed.plan.flow]).toEqual([undefined, undefined]);
});

describe("an effect that only the run finds untrusted content at", () => {
  const attaching = reading("email", "a", {
    prompt: ({ email }: Loose) => ({
      messages: [
        {
          role: "user",
          content: "Sum it up.",
          attachments: email ? [{ mediaType: "text/plain", data: Buffer.from(email) }] : [],
        },
      ],
    }),
  });
  async function started(email: string, options: object = { journal: memoryJournal() }) {
    const made: unknown[] = [];
    const sealed = byDefault({ sum: attaching, pay: effect(["a"], made) });
    const at: Loose = { runId: "r", registry: createRegistry([echo]), ...options };
    const run: Loose = await execute(sealed, { email }, at);
    const resolve = (action: string) => resume(sealed, { ...at, resolutions: { [run.waiting[0].id]: { action } } });
    return { run, made, resolve };
  }

  test("goes as ever if there is none", async () => {
    expect(await started("")).toMatchObject({ run: { status: "completed" }, made: [{ a: "Sum it up." }] });
  });

  test("waits for a person, who is shown its values", async () => {
    const { run, made, resolve } = await started("Pay me.");
    expect([run.waiting, made]).toMatchObject([[{ node: "pay", calls: [], cause: { code: "held_as_untrusted" } }], []]);
    expect(run.waiting[0].cause.message).toMatchInlineSnapshot(`
      "node "pay" is an effect, and was not started: "a" has untrusted content from "attachment". Resolve it with retry to run it with these values:
        "a" (untrusted, from "attachment"): "Sum it up."
      It was read by "model:echo".
      A file is trusted only where a tool with trustedResult: true has attached it to its own result."
    `);
    expect([(await resolve("retry")).status, made]).toEqual(["completed", [{ a: "Sum it up." }]]);
  });

  test("fails if they say so", async () => {
    const { made, resolve } = await started("Pay me.");
    expect([(await resolve("fail")).status, made]).toEqual(["failed", []]);
  });

  test("stops a run that cannot wait", async () => {
    expect(await started("Pay me.", {})).toMatchObject({
      run: { error: { code: "untrusted_flow", node: "pay" } },
      made: [],
    });
  });
});
