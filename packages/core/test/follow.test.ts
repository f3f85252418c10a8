import { createRegistry, defineModel, follow, followResume, memoryJournal, model, parallel } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { failing, gate, inside, listener, logging, logOf, looping, range, settle, state } from "./gates.ts";
import { asking, js, type Loose, line } from "./plain.ts";

async function read(following: AsyncIterable<Loose>) {
  const events: Loose[] = [];
  for await (const event of following) events.push(event);
  return events;
}
const talk = stream(state, {
  model: model("talker"),
  prompt: () => "Talk.",
  apply: (_, { exit }) => exit.done(),
});

test("every reader gets the events and chunks of any depth, and then the result", async () => {
  const { events, onEvent } = listener();
  const registry = createRegistry([fakeModel("talker", ["one two three"])]);
  const following = follow(line(state, { outer: inside(parallel({ talk })) }), {}, { registry, onEvent });
  const [first, second] = await Promise.all([read(following), read(following)]);
  const buffered = events.map(({ request, ...event }) => event);
  expect(first).toEqual([...buffered, { type: "result", run: await following.result }]);
  expect([second, await read(following)]).toEqual([first, first]);
  const texts = events.filter(({ node, chunk }) => node === "outer/child/talk" && chunk?.type === "text");
  expect(texts.map(({ chunk }) => chunk.text).join("")).toBe("one two three");
});

test("a failed run is a result, and is not thrown", async () => {
  const events = await read(follow(line(state, { bad: failing() }), {}));
  expect(events.at(-1)).toMatchObject({ type: "result", run: { status: "failed" } });
});

test("a refused start throws in the reader, however late it comes", async () => {
  const following = follow(line(state, { talk }), {});
  await settle();
  await expect(read(following)).rejects.toMatchObject({ code: "preflight_failed" });
});

test("the run goes on when its reader leaves", async () => {
  const { open, opened } = gate();
  const following = follow(line(state, { slow: logging("slow", () => opened) }), {});
  for await (const { type } of following) if (type === "node-start") break;
  open();
  expect(logOf(await following.result)).toEqual(["slow"]);
});

test("a stalled reader holds nothing up, and is told how much it missed", async () => {
  const { events, onEvent } = listener();
  const following = follow(line(state, { loop: looping(500) }), {}, { buffer: 10, onEvent });
  const seen: Loose[] = [];
  for await (const event of following) {
    seen.push(event);
    await following.result;
  }
  expect(seen.slice(-11, -1)).toEqual(events.slice(-10));
  expect(seen.length).toBeLessThanOrEqual(13);
  expect(seen.slice(0, -1).reduce((sum, { count = 1 }) => sum + count, 0)).toBe(events.length);
});

test("large chunks are not all kept for a reader that lags", async () => {
  const talker = defineModel({
    name: "talker",
    async *stream() {
      yield { type: "text", text: "x".repeat(8 * 2 ** 20) };
    },
  });
  const sealed = line(state, Object.fromEntries(range(8).map((index) => [`talk${index}`, talk])));
  const following = follow(sealed, {}, { registry: createRegistry([talker]) });
  expect((await following.result).status).toBe("completed");
  expect((await read(following)).filter(({ type }) => type === "chunk")).toHaveLength(4);
});

test.each([1, 64])("a reader that keeps up loses nothing of instant loops in %i branches", async (count) => {
  const branches = range(count).map((index) => [`loop${index}`, looping(64_000 / count)]);
  let ends = 0;
  for await (const { type, kind } of js.follow(line(state, { fork: js.parallel(Object.fromEntries(branches)) }), {})) {
    if (type === "node-end" && kind === "system") ends++;
  }
  expect(ends).toBe(64_000);
});

test("a resumed run is followed from where it goes on", async () => {
  const sealed = line(state, { before: logging("before"), ok: asking(state), after: logging("after") });
  const options = { runId: "r", journal: memoryJournal() };
  const { waiting } = await js.execute(sealed, {}, options);
  const items = await read(followResume(sealed, { ...options, answers: { [waiting[0].id]: { value: true } } }));
  expect(items.filter(({ type }) => type === "node-start").map(({ node }) => node)).toEqual(["ok", "after"]);
  expect(logOf(items.at(-1).run)).toEqual(["before", "after"]);
});
