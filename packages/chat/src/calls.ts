// Tells which call a result or a question is about. An id alone cannot, since two agents of one turn may share it.
import type { Message, ToolCall } from "pactgraph";

export interface TurnCall extends ToolCall {
  /** Unique in the turn, since a client finds a part by it. */
  readonly partId: string;
  /** How the paths begin of the nodes that may answer it: those in the graph of the node that wrote it. */
  readonly within: string;
  result?: Message;
}

/** Those of `kept` that answer a call which `messages` leaves open. The runtime adds such where it cuts work short. */
export function lateAnswers(messages: readonly Message[], kept: readonly Message[]): Message[] {
  const answered = new Set(messages.map(({ toolCallId }) => toolCallId));
  return kept.filter(({ role, toolCallId }) => role === "tool" && !answered.has(toolCallId));
}

export class TurnCalls {
  readonly #partIds = new Set<string>();
  readonly #open: TurnCall[] = [];

  get areAnswered(): boolean {
    return this.#open.length === 0;
  }

  /** `writer` is the path of the node that wrote the call, where that is known. */
  add({ id, name, args }: ToolCall, writer = ""): TurnCall {
    let partId = id;
    for (let number = 2; this.#partIds.has(partId); number++) partId = `${id}-${number}`;
    const call = { id, name, args, partId, within: writer.slice(0, writer.lastIndexOf("/") + 1) };
    this.#partIds.add(partId);
    this.#open.push(call);
    return call;
  }

  answer(result: Message, writer: string | undefined): void {
    const call = this.openCall(result.toolCallId, writer);
    if (call === undefined) return;
    call.result = result;
    this.#open.splice(this.#open.indexOf(call), 1);
  }

  /** The call without a result that a node means by this id: the nearest, and of those the latest. */
  openCall(id: string | undefined, node: string | undefined): TurnCall | undefined {
    const near = this.#open.filter((call) => call.id === id && (node === undefined || node.startsWith(call.within)));
    return (node === undefined ? near : near.sort((one, other) => one.within.length - other.within.length)).at(-1);
  }
}
