import { edit, graph, key, map, node, seal } from "pactgraph";
import { expect, test } from "vitest";
import { z } from "zod";
import { approval, mapping, SINGLE_SHOT, single } from "./graphs.ts";
import { client, failedWith, firstId, historiesOf, serve, waitingOf } from "./harness.ts";

const text = (megabytes: number, letter = "x") => letter.repeat(megabytes * 1_000_000);
const state = {
  a: key(z.unknown()),
  b: key(z.unknown()),
  doc: key(z.object({ title: z.string(), marks: z.array(z.number()) })),
  items: key(z.array(z.number())),
  item: key(z.number()),
};

test("an activity is sent only the keys that its node declared, and the node sees only its reads", async () => {
  const mark = node(state, {
    reads: ["a"],
    writes: ["doc", "a"],
    run: (seen, { exit }) => exit.done({ a: Object.keys(seen), doc: edit((doc) => void doc.marks.push(1)) }),
  });
  const sealed = seal(
    graph(state, {
      name: "mark",
      input: ["a", "b", "doc"],
      output: ["a", "doc"],
      nodes: { mark },
      start: "mark",
      edges: { mark: "done" },
    }),
  );
  const { runs } = await serve([sealed]);
  const run = await runs.execute(sealed, { a: "is-read", b: "is-secret", doc: { title: "is-edited", marks: [] } });
  expect(run).toMatchObject({ output: { a: ["a"], doc: { title: "is-edited", marks: [1] } } });

  const [history] = await historiesOf(run.runId);
  const payloads = history?.events?.flatMap(
    (event) => event.activityTaskScheduledEventAttributes?.input?.payloads ?? [],
  );
  const sent = payloads?.map(({ data }) => Buffer.from(data ?? []).toString()).join();
  expect(sent?.match(/is-\w+/g)).toEqual(["is-read", "is-edited"]);
});

test("values keep their types through input, activities, a new history and the result", async () => {
  const copy = node(state, { reads: ["a"], writes: ["b"], run: ({ a }, { exit }) => exit.done({ b: a }) });
  const sealed = seal(
    graph(state, {
      name: "copy",
      input: ["a"],
      output: ["b"],
      nodes: { copy, again: copy },
      start: "copy",
      edges: { copy: "again", again: "done" },
    }),
  );
  const value = () => ({
    when: new Date(5),
    byKey: new Map([[1n, new Set([Number.NaN, -0])]]),
    bytes: new Uint8Array([0, 255]),
    floats: new Float64Array([0.1]),
    holes: [undefined, { nothing: undefined }],
    text: "\ud800 \0 语",
    hostile: JSON.parse('{ "__proto__": 1 }'),
  });
  const { runs } = await serve([sealed], { historyEvents: 1 });
  const run = await runs.execute(sealed, { a: value() });
  const { byKey, ...rest } = (run.status === "completed" && run.output.b) as ReturnType<typeof value>;
  expect({ ...rest, byKey: new Map([...byKey].map(([name, set]) => [name, new Set(set)])) }).toStrictEqual(value());
  expect(await historiesOf(run.runId)).toHaveLength(2);
});

test("an input or an answer past the limit is refused before it is sent", async () => {
  const sealed = approval();
  const wide = mapping("wide", () => 0, 1);
  const { runs } = await serve([sealed]);
  const items = Array.from({ length: 200_000 }, (_, index) => index + 0.5);
  await expect(runs.execute(wide, { items }, { runId: "too-large" })).rejects.toMatchObject({
    code: "payload_too_large",
  });
  await expect(runs.waiting("too-large")).rejects.toMatchObject({ code: "run_not_found" });

  const run = await runs.execute(sealed, {});
  const answers = { [firstId(run)]: { value: text(3) } };
  await expect(runs.resume(sealed, { runId: run.runId, answers })).rejects.toMatchObject({ code: "payload_too_large" });
});

test("a result past the limit fails a replay-safe node, and leaves an effect in doubt", async () => {
  // Three bytes each, so this is past the limit in bytes and not in characters.
  const large = () => text(0.7, "语");
  const [safe, effect, fitting] = [
    single("safe", large),
    single("effect", large, SINGLE_SHOT),
    single("fits", () => text(1.99)),
  ];
  const { runs } = await serve([safe, effect, fitting]);
  expect(await runs.execute(safe, {})).toMatchObject(failedWith("payload_too_large", 'node "only": its result'));
  expect(waitingOf(await runs.execute(effect, {}))).toMatchObject([{ cause: { code: "payload_too_large" } }]);
  expect((await runs.execute(fitting, {})).status).toBe("completed");
});

test("an error with a huge message still arrives", async () => {
  const loud = single("loud", () => Promise.reject(new Error(text(3))));
  const { runs } = await serve([loud]);
  expect(await runs.execute(loud, {})).toMatchObject(failedWith("node_failed", "xxx"));
});

test.each([
  { what: "what a worker must be sent", reads: ["a", "b"] as const, options: {} },
  { what: "The result of the run", reads: [] as const, options: {} },
  { what: "into a new history", reads: [] as const, options: { historyEvents: 1 } },
])("values that are too large together fail the run: $what", async ({ what, reads, options }) => {
  const grow = node(state, { writes: ["b"], run: (_, { exit }) => exit.done({ b: text(1.1, "y") }) });
  const use = node(state, { reads, run: (_, { exit }) => exit.done() });
  const sealed = seal(
    graph(state, {
      name: "grow",
      input: ["a"],
      nodes: { grow, use },
      start: "grow",
      edges: { grow: "use", use: "done" },
    }),
  );
  const { runs } = await serve([sealed], options);
  expect(await runs.execute(sealed, { a: text(1.1) })).toMatchObject(failedWith("payload_too_large", what));
});

test("branches that together read more than one message can hold still run", async () => {
  const each = node(state, { reads: ["a", "item"], run: (_, { exit }) => exit.done() });
  const all = map(state, { over: "items", as: "item", each });
  const sealed = seal(
    graph(state, { name: "heavy", input: ["a", "items"], nodes: { all }, start: "all", edges: { all: "done" } }),
  );
  const { runs } = await serve([sealed]);
  const run = await runs.execute(sealed, { a: text(0.6), items: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] });
  expect(run.status).toBe("completed");
});

test("64 map items of 1 MB each fail the run before they can take its history past Temporal's limit", async () => {
  const heavy = mapping("heavy", () => text(1), 64);
  const { runs } = await serve([heavy]);
  const run = await runs.execute(heavy, { items: [...Array(64).keys()] });
  expect(run).toMatchObject(failedWith("payload_too_large"));
  expect((await client.workflow.getHandle(run.runId).describe()).historySize).toBeLessThan(40_000_000);
});
