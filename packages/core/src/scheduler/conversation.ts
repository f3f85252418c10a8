// A fork or subgraph that never finishes hands nothing up. A conversation is the exception: if its calls were dropped,
// the next model would know nothing of their effects, and would ask for them again.
import type { Message } from "../capability/model.ts";
import { indexKeys } from "../graph/plan.ts";
import { freezeDeep } from "../state/containers.ts";
import { isConversation, isMessage } from "../state/conversation.ts";
import { type Entry, type Write, withSources } from "../state/envelope.ts";
import { joinSources, type Sources, untrustedIn } from "../state/sources.ts";
import { answerInHand, CALL_KEYS, missingAnswer } from "./agent-state.ts";
import { allFrames, type ForkFrame, type Frame, type GraphFrame, graphOf } from "./frame.ts";
import type { RunState } from "./run-state.ts";
import { sourcesSoFar } from "./taint/sources.ts";
import { append } from "./writes.ts";

/** What a graph that goes no further must add to its conversations: all that was said inside it, with every call answered. */
export function keptAtEnd(run: RunState, graph: GraphFrame): Write[] {
  const { current, scope } = graph;
  return reducedKeysOf(graph).flatMap((key) => {
    const list = scope.get(key)?.value as readonly Message[];
    if (!isConversation(list)) return [];
    // An agent that is the root graph has written its calls straight to the key.
    const unwritten = unwrittenIn(graph, key, graph.parent ? handedBy(graph, key) : list);
    // An empty list may not be a conversation at all, so it is not given a lone reply.
    if (list.length === 0 && unwritten.every(({ role }) => role === "assistant")) return [];
    return writeOf(run, current ?? graph, key, unwritten);
  });
}

/** What a graph keeps as it goes on without a node that has failed, or without the losers of a race: their calls. */
export function keptOfDropped(run: RunState, frame: Frame): Write[] {
  const graph = graphOf(frame);
  const hasWinner = frame.type === "fork" && frame.winner !== undefined && frame.failure === undefined;
  return reducedKeysOf(graph).flatMap((key) => {
    const parts = hasWinner ? branchesOf(frame, key).filter((_, at) => at !== frame.winner) : [saidIn(frame, key)];
    const calls = parts.flatMap((said) => said.slice(0, said.findLastIndex(({ role }) => role === "tool") + 1));
    // Test `calls` first: reading a list freezes it, so the next append would copy all of it, in every round of a loop.
    return calls.length > 0 && isConversation(graph.scope.get(key)?.value) ? writeOf(run, frame, key, calls) : [];
  });
}

export function keep(graph: GraphFrame, kept: readonly Write[] = []): void {
  for (const { sources, ...write } of kept) {
    append(graph, write);
    graph.scope.sources?.set(write.key, joinSources(graph.scope.sourcesOf(write.key), sources));
  }
}

/** The entry of a conversation once it has what was kept for it. */
export function withKept(entry: Entry | undefined, write: Write | undefined): Entry | undefined {
  if (entry === undefined || write === undefined) return entry;
  const { key: _, ...kept } = write;
  const value = Object.freeze([...(entry.value as Message[]), ...(kept.value as Message[])]);
  return withSources({ ...kept, value }, joinSources(entry.sources, untrustedIn(kept.sources)));
}

function reducedKeysOf({ node }: GraphFrame): string[] {
  return node.keys.flatMap(({ name, reduced }) => (reduced ? name : []));
}

/** The messages that an open frame holds, and that its parent lacks. */
function saidIn(frame: Frame, key: string): Message[] {
  if (frame.outcome !== undefined || !frame.node.writes.some((use) => use.key === key)) return [];
  if (frame.type === "visit") return frame.said ? [{ role: "assistant", content: frame.said }] : [];
  if (frame.type === "fork") {
    // Once a race undoes, it has given up what its losers said.
    return branchesOf(frame, key).flatMap((said, at) => (frame.undoing && at !== frame.winner ? [] : said));
  }
  if (!indexKeys(frame.node.keys).byName.get(key)?.reduced) return [];
  const handed = handedBy(frame, key);
  return [...handed, ...unwrittenIn(frame, key, handed)];
}

function branchesOf({ results, open }: ForkFrame, key: string): Message[][] {
  return results.map((writes, position) => {
    const branch = open.get(position);
    return branch ? saidIn(branch, key) : messagesIn(writes, key);
  });
}

function handedBy({ handed }: GraphFrame, key: string): Message[] {
  return messagesIn(handed?.get(key), key);
}

function messagesIn(writes: readonly Write[] = [], key: string): Message[] {
  return writes
    .flatMap((write) => (write.key === key && Array.isArray(write.value) ? write.value : []))
    .filter(isMessage);
}

/** What must follow the messages that a graph has `written`. Every provider wants each call answered, in order. */
function unwrittenIn(graph: GraphFrame, key: string, written: readonly Message[]): Message[] {
  const { current, node } = graph;
  const inHand =
    node.nodes.some(({ name, writes }) => name === "report" && writes[0]?.key === key) && answerInHand(graph);
  const inside = inHand ? [inHand] : current ? saidIn(current, key) : [];
  const reply = written.findLastIndex(({ role }) => role !== "tool");
  const answered = new Set(written.slice(reply + 1).map(({ toolCallId }) => toolCallId));
  const answers = (written[reply]?.toolCalls ?? [])
    .filter(({ id }) => !answered.has(id))
    .map(({ id }) => inside.find(({ toolCallId }) => toolCallId === id) ?? missingAnswer(graph, id));
  return [...answers, ...inside.filter((message) => !answers.includes(message))];
}

function writeOf(run: RunState, from: Frame, key: string, messages: Message[]): Write[] {
  if (messages.length === 0) return [];
  const origin = messages.at(-1)?.role === "assistant" ? "llm" : "system";
  const sources = from.node.flow && sourcesIn(run, from, key);
  return [{ key, value: freezeDeep(messages), origin, writer: from.path, ...(sources && { sources }) }];
}

/** The untrusted content that may have shaped the messages in a frame, or in the graph that it stands in. */
function sourcesIn(run: RunState, from: Frame, key: string): Sources {
  return [graphOf(from), ...allFrames(from)]
    .flatMap((frame) => {
      if (frame.type === "visit") return [frame.said ? sourcesSoFar(run, frame) : undefined];
      const held = frame.type === "graph" ? frame.scope.sources : frame.sources;
      return [frame.route, ...[key, ...CALL_KEYS].map((name) => held?.get(name))];
    })
    .reduce((all, more) => joinSources(all, more));
}
