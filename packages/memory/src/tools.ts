import { type Capability, defineTool, PactError, type Tool } from "pactgraph";
import { checkOptions } from "pactgraph/authoring";
import { z } from "zod";
import type { FoundNote, Memory } from "./memory.ts";

const NEWEST = 20;
/** An agent refuses a tool with this tag unless it binds `owner`. */
const tags = ["must-bind:owner"];

/** The tools through which a model keeps and finds notes. */
export interface MemoryTools {
  readonly remember: Capability<Tool<{ owner: string; name: string; text: string }, string>>;
  readonly recall: Capability<Tool<{ owner: string; query?: string | undefined }, readonly FoundNote[]>>;
}

/**
 * Makes the tools `remember` and `recall`. An agent must bind their `owner`, so that its model cannot choose one.
 *
 * @example
 * const { remember, recall } = memoryTools(journalMemory(journal));
 * const tools = [{ tool: remember, bind: { owner: "userId" } }, { tool: recall, bind: { owner: "userId" } }];
 *
 * @throws `options_invalid` if it is not given a memory, or is given any option.
 */
export function memoryTools(memory: Memory, noOptions?: never): MemoryTools {
  checkOptions(noOptions, {});
  if (typeof memory?.put !== "function" || typeof memory.search !== "function") {
    throw new PactError("options_invalid", "memoryTools needs a memory, such as journalMemory(journal).");
  }
  const remember = defineTool({
    name: "remember",
    description: "Keeps a note for later conversations. It replaces the note that has the same name.",
    tags,
    effects: ["session-creation"],
    idempotent: true,
    trustedResult: true,
    input: z.object({
      owner: z.string(),
      name: z.string().describe("What the note is about, in a few words"),
      text: z.string(),
    }),
    async call({ owner, name, text }, options) {
      const { runId } = options as { runId?: string };
      await memory.put(owner, name, text, { runId });
      return "Remembered.";
    },
  });
  // A note may hold anything that a conversation did, so what this tool finds stays untrusted.
  const recall = defineTool({
    name: "recall",
    description: "Finds notes from earlier conversations.",
    tags,
    effects: ["context-insertion"],
    input: z.object({
      owner: z.string(),
      query: z.string().optional().describe("Words to look for. Leave it out to get the newest notes"),
    }),
    async call({ owner, query }): Promise<readonly FoundNote[]> {
      if (query?.trim()) return memory.search(owner, query);
      return (await memory.list(owner, { limit: NEWEST })).map(({ text, name }) => ({ text, source: name, score: 0 }));
    },
  });
  return { remember, recall };
}
