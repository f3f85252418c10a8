// What a turn has said: its messages from the run's records, and the words under way from the run's events.
import type { JournalRecord, Message, NodePlan } from "pactgraph";
import type { StoredEvent } from "pactgraph/runs";
import type { CallQuestion } from "./approvals.ts";
import { lateAnswers } from "./calls.ts";
import type { Draft } from "./messages.ts";
import type { Settings } from "./options.ts";

/** The last call of a model in one visit, of those whose text goes into the conversation as it came. */
interface Call extends Draft {
  readonly node: string;
  readonly callId: number;
  readonly at: number;
}

/** Chunks are stored before the record that ends their visit, so give it the events first. */
export class Transcript {
  /** The turn's input, and then what its nodes have written, also inside a subgraph that has yet to hand it up. */
  readonly messages: Message[] = [];
  readonly reasoning = new Map<Message, string>();
  readonly writers = new Map<Message, string>();
  readonly #key: string;
  readonly #showsReasoning: boolean;
  #plan: NodePlan;
  /** The ids of the calls whose chunks count. Of any other reply, its node may write only a part, or nothing. */
  readonly #verbatim = new Set<number>();
  /** Those whose visit has no result yet, oldest first. */
  #calls: Call[] = [];
  /** By the path of the node, for its latest visit. */
  readonly #latest = new Map<string, Call>();

  constructor({ messages: key, reasoning }: Settings, { plan, input }: Extract<JournalRecord, { type: "started" }>) {
    this.#key = key;
    this.#showsReasoning = reasoning;
    this.#plan = plan;
    this.messages.push(...((new Map(input).get(key) ?? []) as Message[]));
  }

  get draft(): Draft | undefined {
    return this.#calls.find(({ node }) => this.#isHeard(node));
  }

  /** A question of format 2 does not say which of its arguments are bound. If its node read any, it shows none. */
  discreet(question: CallQuestion): CallQuestion {
    const { toolCallId, bound } = question.data;
    const isSafe =
      bound ||
      this.#nodesTo(question.node)
        .at(-1)
        ?.reads.every(({ key }) => key === "toolCall");
    return isSafe ? question : { ...question, data: { toolCallId } };
  }

  addEvent(event: StoredEvent): void {
    if (event.type === "call-start" && event.verbatim) this.#verbatim.add(event.callId);
    if (event.type === "node-start") this.#latest.delete(event.node);
    if (event.type === "void") this.#calls = this.#calls.filter(({ callId }) => !event.callIds.includes(callId));
    if (event.type !== "chunk" || !this.#verbatim.has(event.callId)) return;
    const { node, callId, at, chunk } = event;
    let call = this.#latest.get(node);
    if (call?.callId !== callId) {
      this.#calls = this.#calls.filter((other) => other !== call);
      call = { node, callId, at, text: "", reasoning: "" };
      this.#calls.push(call);
      this.#latest.set(node, call);
    }
    if (chunk.type === "text") call.text += chunk.text;
    // Reasoning stands before the text, and a stream cannot put a part before one that it has sent.
    if (chunk.type === "reasoning" && this.#showsReasoning && (call.reasoning || !call.text))
      call.reasoning += chunk.text;
  }

  addRecord(record: JournalRecord): void {
    if (record.type === "migrated") this.#plan = record.plan;
    if (record.type === "migrated" && record.nodes.length > 0) this.writers.clear();
    if (record.type === "caught" || record.type === "undoing") {
      const kept = record.kept?.find(({ key }) => key === this.#key)?.value ?? [];
      this.messages.push(...lateAnswers(this.messages, kept as Message[]));
    }
    if (record.type !== "finished" && record.type !== "caught") return;
    const { node: path = "", at } = record;
    const begun = this.#calls.filter((call) => call.at <= at && `${call.node}/`.startsWith(`${path}/`));
    const over = record.type === "caught" ? begun : begun.slice(0, 1);
    this.#calls = this.#calls.filter((call) => !over.includes(call));
    if (record.type === "caught" || !this.#isHeard(path)) return;

    // A visit in the root graph is stored only as what it made of the list.
    const { update, patches = [] } = record.changes.find(({ key }) => key === this.#key) ?? {};
    const appended = patches.flatMap((patch) => (patch.op === "append" && patch.path.length === 0 ? patch.value : []));
    const written = (update ?? appended) as Message[];
    this.messages.push(...written);
    for (const message of written) this.writers.set(message, path);
    if (written[0] && over[0]) this.reasoning.set(written[0], over[0].reasoning);
  }

  /** Whether what the node writes to the conversation reaches the root graph. No other node's model is shown. */
  #isHeard(path: string): boolean {
    return this.#nodesTo(path).every((node) => node?.writes.some(({ key }) => key === this.#key));
  }

  /** The plan of the node at each level of a path. */
  #nodesTo(path: string): (NodePlan | undefined)[] {
    let node: NodePlan | undefined = this.#plan;
    return path.split("/").map((name) => {
      const inner: readonly NodePlan[] = node && node.type !== "visit" ? node.nodes : [];
      node = node?.type === "map" ? inner[0] : inner.find((child) => child.name === name);
      return node;
    });
  }
}
