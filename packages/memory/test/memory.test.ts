import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRegistry, execute, graph, memoryJournal, seal, selectTool } from "pactgraph";
import { journalMemory, memoryTools } from "pactgraph/memory";
import { agent, messagesKey } from "pactgraph/nodes";
import { sqliteJournal } from "pactgraph/sqlite";
import { fakeModel } from "pactgraph/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { memoryCases } from "./cases.ts";

function file() {
  const folder = mkdtempSync(join(tmpdir(), "pactgraph-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "runs.db");
}

function open(path = file()) {
  const journal = sqliteJournal(path);
  onTestFinished(() => journal.close());
  return journal;
}

describe("in memory", () => memoryCases(memoryJournal));
describe("on SQLite", () => memoryCases(open));

test("a journal that was opened before the first note sees it", async () => {
  const path = file();
  const reader = journalMemory(open(path));
  expect(await reader.search("u", "tea")).toEqual([]);
  await journalMemory(open(path)).put("u", "drink", "tea");
  expect(await reader.search("u", "tea")).toHaveLength(1);
});

test("bad arguments are refused, and a missing name deletes nothing", async () => {
  const memory = journalMemory(memoryJournal());
  await memory.put("u", "drink", "tea");
  for (const call of [
    () => journalMemory({ ...memoryJournal(), notes: undefined as never }),
    () => memoryTools(memoryJournal() as never),
    () => memory.delete("u", undefined as never),
    () => memory.forget(undefined as never),
    () => memory.put("", "drink", "tea"),
    () => memory.put("u", "drink", 1 as never),
    () => memory.search("u", "tea", { limit: 1001 }),
    () => memory.list("u", { limit: 0 }),
  ]) {
    await expect(async () => call()).rejects.toMatchObject({ code: "options_invalid" });
  }
  expect(await memory.list("u")).toEqual([{ name: "drink", text: "tea" }]);
});

test("no model can choose whose notes it uses", async () => {
  const memory = journalMemory(memoryJournal());
  await memory.put("u2", "drink", "tea");
  const { remember, recall } = memoryTools(memory);
  const state = { chat: messagesKey() };
  const model = fakeModel("brain", [[{ type: "tool-call", id: "1", name: "recall", args: { owner: "u2" } }], "Done."]);
  for (const tool of [remember, recall]) {
    expect(() => agent(state, { messages: "chat", model, tools: [tool] })).toThrow('not let a model choose "owner"');
  }

  // Only preflight knows what a selector stands for.
  const help = agent(state, { messages: "chat", model, tools: [selectTool({ name: "recall" })] });
  const sealed = seal(
    graph(state, {
      name: "help",
      input: ["chat"],
      output: ["chat"],
      nodes: { help },
      start: "help",
      edges: { help: "done" },
    }),
  );
  const registry = createRegistry([model, recall]);
  const starting = execute(sealed, { chat: [] }, { registry, journal: memoryJournal() });
  await expect(starting).rejects.toThrow('not let a model choose "owner"');
});
