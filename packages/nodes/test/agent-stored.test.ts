// What a turn of an agent leaves in its run's records.
import { createRegistry, defineTool, execute, forkRun, graph, readRun, type Sealed, seal } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { sqliteJournal } from "pactgraph/sqlite";
import { encodeRecord } from "pactgraph/store";
import { fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";

const [QUESTION, RESULT, REPLY] = ["Where is it? ", "Row of the table. ", "It is late. "].map((text) =>
  text.repeat(5),
) as [string, string, string];
const state = { chat: messagesKey() };
const lookup = defineTool({ name: "lookup", effects: [], input: z.object({}), call: () => RESULT });

const inGraph = (support: ReturnType<typeof agent<typeof state, "chat">>) =>
  graph(state, {
    name: "desk",
    input: ["chat"],
    output: ["chat"],
    nodes: { support },
    start: "support",
    edges: { support: "done" },
  });

test.each([
  ["inside a graph", 1, true],
  ["with calls that run together", 2, true],
  ["as the root graph", 1, false],
])("stores each text of a turn once, and replays it whole: %s", async (_, toolConcurrency, isInside) => {
  const model = fakeModel("brain", [[{ type: "tool-call", id: "1", name: "lookup", args: {} }], REPLY]);
  const support = agent(state, { messages: "chat", model, tools: [lookup], toolConcurrency });
  const sealed = (isInside ? seal(inGraph(support)) : seal(support)) as Sealed;
  const journal = sqliteJournal(":memory:");
  const registry = createRegistry([model, lookup]);
  const run = await execute(sealed, { chat: [{ role: "user", content: QUESTION }] }, { journal, registry, runId: "r" });
  const chat = run.envelope.get("chat")?.value;
  expect(chat).toMatchObject([QUESTION, "", RESULT, REPLY].map((content) => ({ content })));

  const stored = (await journal.read("r")).map(encodeRecord).join("\n");
  expect([QUESTION, RESULT, REPLY].map((text) => stored.split(text).length - 1)).toEqual([1, 1, 1]);
  const { envelope, steps } = await readRun(journal, "r");
  expect(envelope.get("chat")?.value).toEqual(chat);
  await forkRun(sealed, { journal, runId: "r", at: { step: steps.length }, newRunId: "copy" });
  expect((await readRun(journal, "copy")).envelope.get("chat")?.value).toEqual(chat);
});
