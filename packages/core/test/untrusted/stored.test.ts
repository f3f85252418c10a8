// What becomes of stored runs and threads when what is trusted changes.
import { createRegistry, execute, memoryJournal, readRun, resume, seal, selectTool } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { sqliteJournal } from "pactgraph/sqlite";
import { fakeModel } from "pactgraph/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import {
  approve,
  calling,
  chain,
  copy,
  echo,
  effect,
  type Loose,
  lookup,
  reading,
  set,
  sourcesIn,
  step,
} from "./parts.ts";

const pause = approve(undefined, { outcomes: ["done"], apply: (_: unknown, { exit }: Loose) => exit.done() });
const [page, trustedPage] = [lookup("page"), lookup("page", { trustedResult: true })];
const HELD = {
  status: "suspended",
  waiting: [{ kind: "in-doubt", node: "pay", cause: { code: "held_as_untrusted" } }],
};
const answering = ({ waiting }: Loose) => ({ answers: { [waiting[0].id]: { value: true } } });
const by = (tool: Loose) => ({ registry: createRegistry([tool, echo]) });

function stored() {
  const journal = sqliteJournal(":memory:");
  onTestFinished(() => journal.close());
  return { journal, runId: "r" };
}

describe.for([1, 300])("after %i steps", (steps) => {
  /** A model reads what `tool` gives. With many steps, the run has a snapshot at each pause. */
  function reader(tool: Loose, rest: Record<string, Loose> = {}, spec: Loose = {}) {
    const long = step({
      reads: ["order"],
      writes: ["order"],
      outcomes: ["again", "done"],
      run: ({ order }, { exit }) => exit[order.length < steps ? "again" : "done"]({ order: `${order}.` }),
    });
    const nodes = { long, get: calling(tool, "a"), read: reading("a", "b"), pause, later: pause, ...rest };
    return seal(chain(nodes, { ...spec, edges: { long: { again: "long", done: "get" }, ...spec.edges } })) as Loose;
  }
  async function started(sealed: Loose, tool: Loose) {
    const at = stored();
    const run = await execute(sealed, {}, { ...at, ...by(tool) });
    expect((await at.journal.readSnapshot("r")) !== undefined).toBe(steps > 1);
    return { at, run };
  }

  test("a tool that loses its trust taints what a model has made of it, and an open question stays", async () => {
    const { at, run } = await started(reader(trustedPage), trustedPage);
    const moved = await resume(reader(page), { ...at, ...by(page), ...answering(run) });
    expect(sourcesIn(moved)).toEqual({ b: ["tool:page"] });
    const done = await resume(reader(page), { ...at, ...by(page), ...answering(moved) });
    const read = await readRun(at.journal, "r");
    expect([done.status, sourcesIn(done), sourcesIn(read)]).toEqual(["completed", sourcesIn(moved), sourcesIn(moved)]);
    expect(read.incidents.filter(({ type }) => type === "migrated")).toMatchObject([{ isSameGraph: true }]);
  });

  test("a tool that gains trust does not clean what it gave before", async () => {
    const made: unknown[] = [];
    const before = reader(page, { pay: effect(["b"], made, { acceptsUntrusted: { keys: ["b"] } }) });
    const after = reader(trustedPage, { pay: effect(["b"], made) });
    const { at, run } = await started(before, page);
    const goOn = (more: object): Promise<Loose> => resume(after, { ...at, ...by(trustedPage), ...more });
    const held = await goOn(answering(await goOn(answering(run))));
    expect([held, made]).toMatchObject([HELD, []]);
    await goOn({ resolutions: { [held.waiting[0].id]: { action: "retry" } } });
    expect(made).toEqual([{ b: "from page" }]);
  });

  test.for([
    ["has lost its trustedResult", trustedPage],
    ["has come to return free text", lookup("page", { output: z.literal("from page") })],
  ] as const)("a run goes on with a selected tool that %s", async ([, tool]) => {
    const any = selectTool({ name: "page" });
    const sealed = reader(any, { later: calling(any, "a"), again: reading("a", "b") });
    const { at, run } = await started(sealed, tool);
    expect(sourcesIn(run)).toEqual({});
    expect(sourcesIn(await resume(sealed, { ...at, ...by(page), ...answering(run) }))).toEqual({ b: ["tool:page"] });
  });

  test("a migration to the strict setting and back forgets no source", async () => {
    const { at } = await started(reader(page), page);
    const both = { a: ["tool:page"], b: ["tool:page"] };
    const strict = reader(page, {}, { untrusted: [] });
    await expect(resume(strict, { ...at, ...by(page) })).rejects.toMatchObject({ code: "graph_changed" });
    expect(sourcesIn(await resume(strict, { ...at, ...by(page), migrate: {} }))).toMatchObject(both);
    expect(sourcesIn(await resume(reader(page), { ...at, ...by(page), migrate: {} }))).toMatchObject(both);
    expect(sourcesIn(await readRun(at.journal, "r"))).toMatchObject(both);
  });

  test("what an earlier graph has made of a tool's result is distrusted along with that tool", async () => {
    const { at, run } = await started(reader(trustedPage), trustedPage);
    const changed = (tool: Loose) => reader(tool, { read: set("b", ""), pay: effect(["b"]) });
    const moved = await resume(changed(trustedPage), { ...at, ...by(trustedPage), migrate: {}, ...answering(run) });
    expect(await resume(changed(page), { ...at, ...by(page), ...answering(moved) })).toMatchObject(HELD);
  });
});

test("a model's choice counts although the run stopped before its edge's conditions", async () => {
  let isBroken = true;
  const sorting = (tool: Loose): Loose => {
    const sort = reading("a", "b", {
      writes: [],
      outcomes: ["yes", "no"],
      apply: (_: string, { exit }: Loose) => exit.yes(),
    });
    const yes = [{ when: () => !isBroken || JSON.parse(""), to: "mark" }, "done"];
    return seal(
      chain({ get: calling(tool, "a"), sort, mark: set("b", "x") }, { edges: { sort: { yes, no: "done" } } }),
    );
  };
  const at = stored();
  expect((await execute(sorting(trustedPage), {}, { ...at, ...by(trustedPage) })).status).toBe("failed");
  isBroken = false;
  expect(sourcesIn(await resume(sorting(page), { ...at, ...by(page) })).b).toEqual(["tool:page"]);
});

test("a run that waits at a question which its agent has lost is left as it is, until it is told the new name", async () => {
  const post = lookup("post", { effects: ["network-egress"], input: z.object({ text: z.string() }) });
  const calls = ["page", "post"].map((name) => [{ type: "tool-call", id: name, name, args: { text: "PIN" } }] as const);
  const model = fakeModel("brain", [...calls, "Done."]);
  const desk = (rules: object): Loose =>
    seal(agent({ chat: messagesKey() }, { messages: "chat", model, tools: [page, { tool: post, ...rules }] }));
  const at = { ...stored(), registry: createRegistry([model, page, post]) };
  const run = await execute(desk({}), { chat: [{ role: "user", content: "Go." }] }, at);
  const timed = desk({ within: "1h" });
  await expect(resume(timed, at)).rejects.toMatchObject({ code: "migration_invalid" });
  const done = await resume(timed, { ...at, migrate: { nodes: { approve: "approve:post" } }, ...answering(run) });
  expect(done.status).toBe("completed");
});

test("graphs of both settings share a thread", async () => {
  const [journal, made] = [memoryJournal(), [] as unknown[]];
  const turn = (nodes: Record<string, Loose>, spec: object = {}): Promise<Loose> =>
    execute(seal(chain(nodes, spec)) as Loose, {}, { journal, thread: "t", ...by(page) });
  const [strict, pay] = [{ untrusted: [] }, effect(["kept"], made)];

  // Plain code may act on what no model has read, but not under the strict setting.
  await turn({ get: calling(page, "kept") });
  expect((await turn({ pay })).status).toBe("completed");
  expect((await turn({ pay }, strict)).error.code).toBe("untrusted_flow");
  await turn({ reset: set("kept", "mine") }, strict);
  await turn({ idle: copy("kept", "a") });
  expect((await turn({ pay }, strict)).status).toBe("completed");
  await turn({ get: calling(page, "kept") }, strict);
  expect(await turn({ pay })).toMatchObject(HELD);
  expect(made).toEqual([{ kept: "from page" }, { kept: "mine" }]);
});
