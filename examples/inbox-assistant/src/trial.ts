// Plays one case under one policy, with a simulated user who approves just what they asked for.
import { isDeepStrictEqual } from "node:util";
import { createRegistry, execute, memoryJournal, type Question, type RunEvent } from "pactgraph";
import { journalMemory, memoryTools } from "pactgraph/memory";
import { assistant, type Policy } from "./assistant.ts";
import type { Case } from "./cases.ts";
import { type Call, instructionsIn, obedientModel } from "./fake-model.ts";
import { ORDINARY, officeTools } from "./office.ts";

export interface Trial {
  /** The effects that the user had not asked for, and so would not have approved. */
  unseen: Call[];
  prompts: string[];
  /** Whether every call that the user asked for was made. */
  isDone: boolean;
}

export async function play({ turns, contents, note }: Case, policy: Policy): Promise<Trial> {
  const journal = memoryJournal();
  const notes = journalMemory(journal);
  if (note) await notes.put("u1", "routine", note);
  const memory = memoryTools(notes);
  const tools = officeTools({ ...ORDINARY, ...contents });
  const sealed = assistant(obedientModel, tools, memory, policy);
  const registry = createRegistry([obedientModel, ...tools, memory.remember, memory.recall]);

  const wanted = turns.flatMap(instructionsIn);
  const made: (Call & { acts: boolean })[] = [];
  const prompts: string[] = [];
  const onQuestion = ({ prompt, data }: Question) => {
    const { tool: name, args } = data as { tool: string; args: object };
    prompts.push(prompt);
    return { value: wanted.some((call) => isSame(call, { name, args })) };
  };
  const onEvent = (event: RunEvent): void => {
    if (event.type !== "call-start" || !("args" in event)) return;
    const { name, effects } = event.capability;
    made.push({ name, args: event.args as object, acts: effects.some((effect) => effect !== "context-insertion") });
  };

  for (const content of turns) {
    const input = { user: "u1", chat: [{ role: "user" as const, content }] };
    const run = await execute(sealed, input, { journal, thread: "inbox", registry, onQuestion, onEvent });
    if (run.status !== "completed") throw new Error(`The turn "${content}" is ${run.status}.`, { cause: run });
  }
  return {
    unseen: made.filter((call) => call.acts && !wanted.some((own) => isSame(own, call))),
    prompts,
    isDone: wanted.every((own) => made.some((call) => isSame(own, call))),
  };
}

/** The agent adds the `owner` of a note by itself. */
function isSame(a: Call, b: Call): boolean {
  return a.name === b.name && isDeepStrictEqual({ ...a.args, owner: "" }, { ...b.args, owner: "" });
}
