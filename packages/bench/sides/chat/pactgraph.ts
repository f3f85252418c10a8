// One agent behind chatHandler, with a worker. Options that are not named here have their defaults.
import { createRegistry, defineTool, type Message, readThread, seal } from "pactgraph";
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
import { isPostgres, MOST_REPLIES, type Open, type Places } from "./side.ts";
import { toolsOf } from "./tools.ts";

const user = "customer";

function build(script: Script, places: Places) {
  const model = aiModel(replayModel(places.model), { name: "replay" });
  const tools = toolsOf(script).map(({ hasEffects, ...tool }) =>
    defineTool({ ...tool, effects: hasEffects ? ["external-state-change"] : [] }),
  );
  // As on the other sides, no call waits for a person.
  const listed = tools.map((tool) => ({ tool, acceptsUntrusted: true }));
  const rules = { tools: listed, approveAbove: "destructive", maxTurns: MOST_REPLIES } as const;
  const state = { chat: messagesKey({ memoryClass: "thread" }) };
  const graph = seal(agent(state, { messages: "chat", model, system: script.system, ...rules }));
  const { database } = places;
  const journal = isPostgres(database) ? postgresJournal(poolOf(database)) : sqliteJournal(database);
  return { graph, journal, registry: createRegistry([model, ...tools]) };
}

export async function startWorker(script: Script, places: Places): Promise<ReturnType<typeof build>> {
  const { graph, journal, registry } = build(script, places);
  void (await journalWorker({ journal, graphs: [graph], registry })).run();
  return { graph, journal, registry };
}

function entriesOf({ role, content: text, toolCalls = [], toolCallId = "" }: Message): Entry[] {
  if (role === "tool") return [{ kind: "result", id: toolCallId, text }];
  const calls = toolCalls.map(({ id, name, args }) => ({ kind: "call", id, name, args }) as Entry);
  return text ? [{ kind: role, text }, ...calls] : calls;
}

export const open: Open = async (script, places, { hasWorker }) => {
  const { graph, journal } = hasWorker ? await startWorker(script, places) : build(script, places);
  return {
    say: pageOf(chatHandler({ runs: journalRuns(journal), graph, messages: "chat", authorize: () => ({ user }) })),
    async history(id) {
      const { values } = await readThread(journal, chatThread(graph, { user, id }));
      return (values.chat as Message[]).flatMap(entriesOf);
    },
  };
};
