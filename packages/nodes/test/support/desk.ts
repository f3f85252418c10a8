import {
  type Capability,
  createRegistry,
  defineTool,
  execute,
  type Message,
  type ModelChunk,
  memoryJournal,
  preflight,
  type ResumeOptions,
  type Run,
  type RunOptions,
  resume,
  type Selector,
  seal,
  type Tool,
} from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { type FakeReply, fakeModel } from "pactgraph/testing";
import { z } from "zod";

export const state = { chat: messagesKey() };
export const opening: Message[] = [{ role: "user", content: "Go." }];
export const WRITES = { effects: ["filesystem-mutation"] } as const;

export const call = (name: string, args: unknown = { path: "a" }, id = name): ModelChunk => ({
  type: "tool-call",
  id,
  name,
  args,
});

type ToolSpec = Partial<Parameters<typeof defineTool<unknown, unknown>>[0]>;

/** A tool that remembers its arguments. */
export function spy(name: string, spec: ToolSpec = {}, result: () => unknown = () => `${name} ok`) {
  const received: unknown[] = [];
  const tool = defineTool<unknown, unknown>({
    name,
    effects: [],
    input: z.object({ path: z.string() }),
    ...spec,
    call: (args) => {
      received.push(args);
      return result();
    },
  });
  return { ...tool, received };
}

type Tools = readonly Selector<Tool<never, unknown>>[];
export type DeskSpec = Partial<Omit<Parameters<typeof agent<typeof state, "chat">>[1], "tools"> & { tools: Tools }>;

/** An agent whose fake model gives `replies` and then "Bye.", with a journal of its own. */
export function desk(registered: Capability[], replies: FakeReply[], spec: DeskSpec = {}) {
  const brain = fakeModel("brain", [...replies, "Bye."]);
  const build = (more: DeskSpec = {}) =>
    seal(agent(state, { messages: "chat", model: brain, tools: registered as Tools, ...spec, ...more }));
  const options = { runId: "r", journal: memoryJournal(), registry: createRegistry([brain, ...registered]) };
  return {
    brain,
    build,
    options,
    preflight: () => preflight(build(), options),
    start: (more: RunOptions = {}) => execute(build(), { chat: opening }, { ...options, ...more }),
    resume: (more: Partial<ResumeOptions> = {}) => resume(build(), { ...options, ...more }),
    offered: () => brain.calls[0]?.tools?.map(({ name }) => name),
    /** The tool messages that the model saw last. */
    told: () => brain.calls.at(-1)?.messages.filter(({ role }) => role === "tool") ?? [],
  };
}

export function waitingIn(run: Run) {
  const [item] = run.status === "suspended" ? run.waiting : [];
  if (item === undefined) throw new Error(`The run is ${run.status}.`);
  return item;
}
