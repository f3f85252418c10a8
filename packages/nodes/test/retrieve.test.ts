import fc from "fast-check";
import { createRegistry, type Descriptor, defineTool, execute, graph, key, memoryJournal, seal } from "pactgraph";
import { type Passage, type Retrieval, retrievalKey, retrieve } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";

const state = { question: key(z.string()), found: retrievalKey() };

async function search(result: unknown, spec = {}, descriptor: Partial<Descriptor> = {}) {
  const asked: unknown[] = [];
  const retriever = defineTool({
    name: "search",
    effects: [],
    ...descriptor,
    input: z.object({ query: z.string(), limit: z.number() }),
    call: (args) => {
      asked.push(args);
      return result as Passage[];
    },
  });
  const find = retrieve(state, { query: "question", into: "found", retriever, ...spec });
  const root = graph(state, {
    name: "g",
    input: ["question"],
    nodes: { find },
    start: "find",
    edges: { find: "done" },
  });
  const options = { registry: createRegistry([retriever]), journal: memoryJournal() };
  const run = await execute(seal(root), { question: "tides" }, options);
  return { run, asked, found: run.envelope.get("found")?.value as Retrieval };
}

const passage = (source: string, text: string, score?: number) => ({ source, text, score });

test("sends the query, and writes the passages best first with their sources", async () => {
  const { run, asked, found } = await search([{ ...passage("a", "low", 1), extra: () => {} }, passage("b", "high", 2)]);
  expect(asked).toEqual([{ query: "tides", limit: 8 }]);
  expect(found).toEqual({ passages: [passage("b", "high", 2), passage("a", "low", 1)], trimmed: [] });
  expect(run.envelope.get("found")?.origin).toBe("tool");
});

test("keeps the retriever's order where a score is missing, and at most the limit", async () => {
  const { found } = await search([passage("a", "1", 1), passage("b", "2"), passage("c", "3", 9)], { limit: 2 });
  expect(found.passages.map(({ source }) => source)).toEqual(["a", "b"]);
  expect(found.trimmed).toEqual([{ source: "c", bytes: 1, keptBytes: 0 }]);
});

test("says what the budget cut short and left out", async () => {
  const { found } = await search([passage("a", "1234"), passage("b", "x👩‍👩‍👧"), passage("c", "z")], { maxBytes: 16 });
  expect(found).toEqual({
    passages: [passage("a", "1234"), passage("b", "x")],
    trimmed: [
      { source: "b", bytes: 19, keptBytes: 1 },
      { source: "c", bytes: 1, keptBytes: 0 },
    ],
  });
});

test("keeps as many whole characters as fit", async () => {
  const characters = fc.array(fc.constantFrom("a", "é", "e\u0301", "潮", "🌊", "👍🏽", "🇳🇴", "👩‍👩‍👧", "\r\n"));
  const property = fc.asyncProperty(characters, fc.integer({ min: 1, max: 40 }), async (parts, maxBytes) => {
    const { found } = await search([passage("a", parts.join(""))], { maxBytes });
    const starts = parts.map((_, index) => parts.slice(0, index + 1).join(""));
    expect(found.passages[0]?.text).toBe(starts.findLast((start) => Buffer.byteLength(start) <= maxBytes));
  });
  await fc.assert(property, { seed: 7, numRuns: 200 });
});

test.each([
  [{ hits: [] }, "expected a list of passages"],
  [[null], "passage 0 is not an object"],
  [[{ source: "a" }], "passage 0 has no text"],
  [[{ text: "a" }], "passage 0 has no source"],
  [[passage("a", "b", Number.NaN)], "not a finite number"],
])("fails without doubt on a result of another shape: %j", async (result, message) => {
  const { run, found } = await search(result, {}, { effects: ["network-egress"] });
  expect(run).toMatchObject({ status: "failed", error: { message: expect.stringContaining(message) } });
  expect(found).toBeUndefined();
});

test.each([{ maxBytes: 0 }, { limit: 1.5 }, { query: "lost" }])("refuses %j", async (spec) => {
  await expect(search([], spec)).rejects.toMatchObject({ code: "contract_invalid" });
});
