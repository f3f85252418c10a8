// Nothing that may have an effect passes for harmless because its author said nothing.
import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { createRegistry, IDEMPOTENT, memoryJournal, PURE, SINGLE_SHOT } from "pactgraph";
import { fakeModel, runNode } from "pactgraph/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { inside, state } from "./gates.ts";
import { asking, js, type Loose, line, step, thrownBy, toolNamed } from "./plain.ts";

const LINE_TO_ADD = /contract: PURE.*contract: IDEMPOTENT.*contract: SINGLE_SHOT/;
const run = async (_: unknown, { exit }: Loose) => exit.done();
const lookup = toolNamed("lookup");

test("a tool must state its effects, and an empty list says that it has none", () => {
  for (const effects of [{}, { effects: undefined }, { idempotent: true }]) {
    const error = thrownBy(() => js.defineTool({ name: "pay", input: z.unknown(), call() {}, ...effects }));
    expect(error).toMatchObject({ code: "capability_invalid", message: expect.stringContaining("`effects: []`") });
  }
  expect(toolNamed("add", { effects: [] })).toMatchObject({ risk: "read-only", replaySafe: true });
});

describe("the usual contracts", () => {
  const fingerprintOf = (spec: object) => line(state, { work: js.node(state, { run() {}, ...spec }) }).fingerprint;

  test("PURE keeps the fingerprint of a node with no contract, and the others change it", () => {
    expect(fingerprintOf({ contract: PURE, run })).toBe(fingerprintOf({}));
    expect(new Set([PURE, IDEMPOTENT, SINGLE_SHOT].map((contract) => fingerprintOf({ contract }))).size).toBe(3);
  });

  test.each([
    [PURE, "none", "replay-safe"],
    [IDEMPOTENT, "external", "replay-safe"],
    [SINGLE_SHOT, "external", "single-shot"],
  ])("%o spreads", (usual, sideEffectClass, idempotency) => {
    const contract = js.resolveNodeContract(js.node(state, { contract: { ...usual, maxRiskClass: "network" }, run }));
    expect(contract).toMatchObject({ sideEffectClass, idempotency, maxRiskClass: "network" });
  });
});

describe("an async run", () => {
  const unstated = js.node(state, { run });

  test.each([
    {},
    { run: run.bind(null) },
    { kind: undefined },
    { contract: {} },
    { contract: { checkpointPolicy: "required" } },
    { contract: { idempotency: undefined, requiredCapabilities: [] } },
  ])("is refused with %o", (spec) => {
    // The node before it has the same keys, and so would share its default contract.
    const { issues } = thrownBy(() => line(state, { before: step(state), pay: js.node(state, { run, ...spec }) }));
    expect(issues).toMatchObject([
      { code: "contract_invalid", node: "pay", message: expect.stringMatching(LINE_TO_ADD) },
    ]);
  });

  test.each([
    { kind: "observation" },
    { contract: { sideEffectClass: "none" } },
    { contract: { idempotency: "single-shot" } },
    { contract: { requiredCapabilities: [lookup] } },
  ])("is accepted with %o", async (spec) => {
    const options = { registry: createRegistry([lookup]) };
    expect((await runNode(js.node(state, { run, ...spec }), {}, options)).outcome).toBe("done");
  });

  test.each([
    [
      "at/child",
      js.graph(state, { name: "sub", nodes: { child: unstated }, start: "child", edges: { child: "done" } }),
    ],
    ["at/a", js.parallel({ a: unstated, b: step(state) })],
    ["at/*", js.map(state, { over: "items", as: "item", each: unstated })],
    ["at/child/undo", inside(step(state), { undo: { child: unstated } })],
    ["at/child/a", inside(js.race({ a: unstated, b: step(state) }), { edges: { child: { a: "done", b: "done" } } })],
  ])("is refused at %s", (node, at) => {
    expect(thrownBy(() => line(state, { at })).issues).toMatchObject([{ code: "contract_invalid", node }]);
  });

  test("is refused by the compiler, with the line to add", () => {
    const file = `${import.meta.dirname}/${process.pid}.snippet.mts`;
    writeFileSync(file, 'import { node } from "pactgraph"; node({}, { run: async (_, { exit }) => exit.done() });');
    onTestFinished(() => rmSync(file));
    const flags = ["--ignoreConfig", "--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext"];
    expect(spawnSync("node_modules/.bin/tsc", [...flags, file], { encoding: "utf8" }).stdout).toMatch(LINE_TO_ADD);
  });

  test("is refused by runNode and resolveNodeContract", async () => {
    await expect(runNode(unstated, {})).rejects.toThrow(LINE_TO_ADD);
    expect(() => js.resolveNodeContract(unstated)).toThrow(LINE_TO_ADD);
  });
});

describe("a promise that nothing announced", () => {
  // Vitest fails on a rejection that nobody handles.
  const PROMISES = {
    fulfils: (exit: Loose) => Promise.resolve(exit.done()),
    rejects: () => setImmediate().then(() => Promise.reject(new Error("late"))),
    "never settles": () => new Promise(() => {}),
    // biome-ignore lint/suspicious/noThenProperty: a thenable is the point
    "is only a thenable": (exit: Loose) => ({ then: (resolve: Loose) => resolve(exit.done()) }),
  };

  test.each(Object.entries(PROMISES))("and that %s ends the run, with no retry, route or undo", async (_, make) => {
    const signals: AbortSignal[] = [];
    const pay = js.node(state, {
      retry: { attempts: 3, backoffMs: 0, when: () => true },
      run: (_, { exit, signal }) => signals.push(signal) && make(exit),
    });
    const release = vi.fn(run);
    const spec = { onError: { pay: "pay" }, undo: { hold: js.node(state, { contract: PURE, run: release }) } };
    const sealed = line(state, { hold: step(state), pay }, spec);
    for (const options of [{}, { journal: memoryJournal() }]) {
      const { status, error } = await js.execute(sealed, {}, options);
      expect([status, error.code, error.node]).toEqual(["failed", "contract_invalid", "pay"]);
      expect(error.message).toMatch(LINE_TO_ADD);
    }
    await setImmediate();
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
    expect(release).not.toHaveBeenCalled();
  });

  test("leaves a run that goes on once the node says PURE", async () => {
    const version = (spec: object) =>
      line(state, { load: js.node(state, { run: (...args) => run(args[0], args[1]), ...spec }) });
    const at = { journal: memoryJournal(), runId: "r" };
    expect((await js.execute(version({}), {}, at)).status).toBe("failed");
    expect((await js.resume(version({ contract: PURE }), at)).status).toBe("completed");
  });
});

describe("a function of a library node", () => {
  const model = fakeModel("brain", () => "Yes.");
  const apply = (_: unknown, { exit }: Loose) => exit.done();
  const BUILDERS: Record<string, (spec: object) => Loose> = {
    human: (spec) => asking(state, {}, { ...spec }),
    receive: (spec) => js.receive(state, { topic: "paid", payload: z.null(), apply, ...spec }),
    sleep: (spec) => js.sleep(state, { ...spec }),
    conditional: (spec) => js.conditional(state, { outcomes: ["done"], ...spec }),
    tool: (spec) => js.tool(state, { capability: lookup, args: () => 1, apply, ...spec }),
    stream: (spec) => js.stream(state, { model, prompt: () => "Hi.", apply, ...spec }),
  };
  const FUNCTIONS = [
    ["human", "ask"],
    ["human", "data"],
    ["human", "apply"],
    ["receive", "apply"],
    ["sleep", "until"],
    ["conditional", "decide"],
    ["tool", "args"],
    ["tool", "apply"],
    ["stream", "prompt"],
    ["stream", "apply"],
  ] as const;
  const sealedWith = (kind: string, spec: object) => line(state, { work: BUILDERS[kind]?.(spec) });

  test.each(FUNCTIONS)("%s refuses an async %s before anything runs", (kind, name) => {
    expect(() => sealedWith(kind, { [name]: run })).toThrow(`has an async \`${name}\`. Make it synchronous`);
  });

  test.each(FUNCTIONS)("%s fails if its %s returns a promise", async (kind, name) => {
    const callback = vi.fn(() => Promise.reject(new Error("late")));
    const sealed = sealedWith(kind, { [name]: () => callback().then() });
    const at = { journal: memoryJournal(), runId: "r" };
    const options = { ...at, registry: createRegistry([lookup, model]), onQuestion: () => ({ value: true }) };
    let ended = await js.execute(sealed, {}, options);
    if (kind === "receive") {
      await js.send(sealed, { ...at, topic: "paid", payload: null });
      ended = await js.resume(sealed, options);
    }
    expect(ended.error.message).toContain(`its \`${name}\` returned a promise`);
    expect(callback).toHaveBeenCalledOnce();
  });

  test("leaves an effect in doubt, if its apply returns a promise", async () => {
    const capability = toolNamed("pay", { effects: ["external-state-change"] });
    const sealed = sealedWith("tool", { capability, apply: (result: unknown, context: Loose) => run(result, context) });
    const { waiting } = await js.execute(
      sealed,
      {},
      { journal: memoryJournal(), registry: createRegistry([capability]) },
    );
    expect(waiting).toMatchObject([{ kind: "in-doubt", cause: { code: "contract_invalid" } }]);
  });
});
