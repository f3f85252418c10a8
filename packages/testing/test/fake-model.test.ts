import { createRegistry, execute, graph, key, model, seal } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { type FakeModel, fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";

const state = { text: key(z.string()) };
const reply = stream(state, {
  reads: ["text"],
  writes: ["text"],
  model: model("fake"),
  prompt: ({ text }) => text,
  apply: (text, { exit }) => exit.done({ text }),
});
const chat = seal(
  graph(state, {
    name: "chat",
    input: ["text"],
    output: ["text"],
    nodes: { reply },
    start: "reply",
    edges: { reply: "done" },
  }),
);

async function ask(fake: FakeModel, text: string) {
  const run = await execute(chat, { text }, { registry: createRegistry([fake]) });
  if (run.status === "failed") throw run.error;
  return run.envelope.get("text")?.value;
}

test("a script gives one entry a call, records the requests, and fails when it runs out", async () => {
  const fake = fakeModel("fake", ["one", ""]);
  expect([await ask(fake, "a"), await ask(fake, "b")]).toEqual(["one", ""]);
  await expect(ask(fake, "c")).rejects.toThrow(/"fake" has run out/);
  expect(fake.calls.map(({ messages }) => messages[0]?.content)).toEqual(["a", "b", "c"]);
});

test("a function replies from the request", async () => {
  expect(
    await ask(
      fakeModel("fake", ({ messages }) => `${messages[0]?.content}!`),
      "hi",
    ),
  ).toBe("hi!");
});
