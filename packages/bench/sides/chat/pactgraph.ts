// One agent behind chatHandler, with a worker. Options that are not named here have their defaults.
import { type Capability, createRegistry, defineTool, type Message, type Model, readThread, seal } from "pactgraph";
import { aiModel } from "pactgraph/ai";
import { chatHandler, chatThread } from "pactgraph/chat";
import { agent, messagesKey } from "pactgraph/nodes";
import { postgresJournal } from "pactgraph/postgres";
import { journalRuns, journalWorker } from "pactgraph/runs";
import { sqliteJournal } from "pactgraph/sqlite";
import { poolOf } from "../postgres/database.ts";
import { pageOf } from "./page.ts";
import { replayModel } from "./provider.js";
import type { Entry, Script } from "./script.ts";
import { type Chat, isPostgres, MOST_REPLIES, type Open } from "./side.ts";
import { toolsOf } from "./tools.ts";

const user = "customer";

export function deskOf(script: Script, database: string, model: Capability<Model>, more = {}) {
  const tools = toolsOf(script).map(({ hasEffects, ...tool }) =>
    defineTool({ ...tool, effects: hasEffects ? ["external-state-change"] : [] }),
  );
  // As on the other sides, no call waits for a person.
  const listed = tools.map((tool) => ({ tool, acceptsUntrusted: true }));
  const rules = { tools: listed, approveAbove: "destructive", maxTurns: MOST_REPLIES } as const;
  const state = { chat: messagesKey({ memoryClass: "thread" }) };
  const graph = seal(agent(state, { messages: "chat", model, system: script.system, ...rules, ...more }));
  const journal = isPostgres(database) ? postgresJournal(poolOf(database)) : sqliteJournal(database);
  return { graph, journal, forWorker: { journal, graphs: [graph], registry: createRegistry([model, ...tools]) } };
}

function entriesOf({ role, content: text, toolCalls = [], toolCallId = "" }: Message): Entry[] {
  if (role === "tool") return [{ kind: "result", id: toolCallId, text }];
  const calls = toolCalls.map(({ id, name, args }) => ({ kind: "call", id, name, args }) as Entry);
  return text ? [{ kind: role, text }, ...calls] : calls;
}

export function chatOf({ graph, journal }: ReturnType<typeof deskOf>): Chat {
  return {
    say: pageOf(chatHandler({ runs: journalRuns(journal), graph, messages: "chat", authorize: () => ({ user }) })),
    async history(id) {
      const { values } = await readThread(journal, chatThread(graph, { user, id }));
      return (values.chat as Message[]).flatMap(entriesOf);
    },
  };
}

export const open: Open = async (script, { model, database }, { hasWorker }) => {
  const desk = deskOf(script, database, aiModel(replayModel(model), { name: "replay" }));
  if (hasWorker) void (await journalWorker(desk.forWorker)).run();
  return chatOf(desk);
};
