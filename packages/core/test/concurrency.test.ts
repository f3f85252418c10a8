import { setImmediate } from "node:timers/promises";
import { createRegistry, defineModel, execute, map } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { describe, expect, test, vi } from "vitest";
import { aborted, cause, EFFECT, gate, logging, needing, never, range, settle, start, state } from "./gates.ts";
import { type Loose, line, step, toolNamed } from "./plain.ts";

test("runs that share a registry share a limit, over maps of 1,000", async () => {
  const calls = { running: 0, most: 0, made: 0 };
  const model = defineModel({
    name: "busy",
    concurrency: 5,
    async *stream() {
      calls.most = Math.max(calls.most, ++calls.running);
      yield { type: "text", text: await setImmediate("yes") };
      calls.running--;
      calls.made++;
    },
  });
  const each = stream(state, { reads: ["item"], model, prompt: () => "Well?", apply: (_, { exit }) => exit.done() });
  const sealed = line(state, { all: map(state, { each, as: "item", over: "items" }) }, { input: ["items"] });
  const registry = createRegistry([model]);
  await Promise.all(range(3).map(() => execute(sealed, { items: range(1000) }, { registry })));
  expect(calls).toEqual({ running: 0, most: 5, made: 3000 });
});

describe("a model's only slot is free again, and its stream closed, after", () => {
  const drain = async (chunks: AsyncIterable<unknown>) => {
    for await (const _ of chunks);
  };
  const peek = (chunks: Loose) => chunks[Symbol.asyncIterator]().next();
  const cases: [string, (ask: Loose, abort: () => void) => unknown, object?][] = [
    ["an error", (ask) => drain(ask("throw"))],
    ["a timeout", (ask) => drain(ask("wait")), { timeoutMs: 5 }],
    ["an abort", (ask, abort) => Promise.all([drain(ask("wait")), settle().then(abort)])],
    [
      "an early break",
      async (ask) => {
        for await (const _ of ask("wait")) break;
      },
    ],
    ["a node that reads one chunk and returns", (ask) => peek(ask("wait"))],
    ["a node that times out between two chunks", (ask) => peek(ask("wait")).then(never), { timeoutMs: 5 }],
  ];
  test.each(cases)("%s", async (_, work, spec = {}) => {
    const closed = vi.fn();
    const model = defineModel({
      name: "single",
      concurrency: 1,
      async *stream({ system }: Loose, { signal }: Loose) {
        try {
          yield { type: "text", text: "Well" };
          if (system === "throw") throw cause;
          if (system === "wait") await aborted(signal);
        } finally {
          closed();
        }
      },
    });
    const registry = createRegistry([model]);
    const controller = new AbortController();
    const asker =
      ({ use }: Loose) =>
      (system: string) =>
        use(model)({ system, messages: [] });
    const first = logging("", (context) => work(asker(context), () => controller.abort()), {
      ...needing(model),
      ...spec,
    });
    await start({ first }, { registry, signal: controller.signal });
    await settle();
    expect(closed).toHaveBeenCalledOnce();
    const second = logging("", (context) => drain(asker(context)("end")), needing(model));
    expect((await start({ second }, { registry })).status).toBe("completed");
  });
});

describe("a call that waits for a slot", () => {
  test.each(["before", "after"])("is never made, and holds up no abort that comes %s it", async (when) => {
    const [held, release] = [gate(), gate()];
    const call = vi.fn(() => Promise.all([held.open(), release.opened]));
    const tool = toolNamed("pay", { concurrency: 1, effects: ["external-state-change"], call });
    // With a second limited tool the node takes no slot before it starts, so it is the call that waits.
    const other = toolNamed("other", { concurrency: 1 });
    const registry = createRegistry([tool, other]);
    const contract = { ...EFFECT, requiredCapabilities: [tool, other] };
    const paying = (first = () => {}) => logging("", ({ use }) => Promise.all([first(), use(tool)()]), { contract });
    const holder = start({ pay: paying() }, { registry });
    await held.opened;

    const controller = new AbortController();
    const abort = () => controller.abort();
    const pay = paying(when === "before" ? abort : () => void settle().then(abort));
    const waiter = start({ pay }, { registry, signal: controller.signal });
    const ended = await Promise.race([waiter, aborted(controller.signal).catch(settle)]);
    expect(ended?.status).toBe("cancelled");
    release.open();
    await holder;
    await settle();
    expect(call).toHaveBeenCalledOnce();
  });

  test("may be one of many from a node, with no warning of a leak", async () => {
    const warned = vi.fn();
    process.on("warning", warned);
    const tool = toolNamed("single", { concurrency: 1 });
    const run = async (_: unknown, { use, exit }: Loose) => {
      await Promise.all(range(50).map(use(tool)));
      return exit.done();
    };
    const { status } = await start(
      { many: step(state, { ...needing(tool), run }) },
      { registry: createRegistry([tool]) },
    );
    await settle();
    process.off("warning", warned);
    expect([status, warned.mock.calls]).toEqual(["completed", []]);
  });
});
