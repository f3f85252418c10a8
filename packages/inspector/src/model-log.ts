// The calls of models among a run's stored events. Each event is fetched once.
import type { Journal, ModelChunk, StoredRun, ToolCall, Usage } from "pactgraph";
import type { Traced } from "pactgraph/explain";
import { readEvents, type WatchedEvent } from "pactgraph/runs";

export interface LoggedCall {
  readonly callId: number;
  readonly node: string;
  readonly model: string;
  text: string;
  reasoning: string;
  readonly toolCalls: ToolCall[];
  usage?: Usage | undefined;
  error?: StoredRun["error"];
}

interface LoggedVisit {
  readonly startedAt: number;
  endedAt: number;
  readonly calls: LoggedCall[];
}

export class ModelLog {
  /** The calls under way, by their id. */
  readonly open = new Map<number, LoggedCall>();
  readonly #journal: Journal;
  readonly #runId: string;
  /** By the path of their node. */
  readonly #begun = new Map<string, LoggedVisit>();
  readonly #ended = new Map<string, LoggedVisit[]>();
  #position = 0;

  constructor(journal: Journal, runId: string) {
    this.#journal = journal;
    this.#runId = runId;
  }

  async catchUp(): Promise<this> {
    for (;;) {
      const events = await readEvents(this.#journal, this.#runId, { after: this.#position });
      if (events.length === 0) return this;
      // Another request may have taken some of them meanwhile.
      for (const watched of events) if (watched.position > this.#position) this.#take(watched);
    }
  }

  /** `visits` are all those of the same node. Where workers did not make all of them, only the times can tell. */
  callsOf(visit: Traced, visits: readonly Traced[]): LoggedCall[] {
    const logged = this.#ended.get(visit.node) ?? [];
    const isThen = ({ startedAt, endedAt }: LoggedVisit): boolean =>
      startedAt < visit.endedAt && endedAt > visit.startedAt;
    return (logged.length === visits.length ? logged[visits.indexOf(visit)] : logged.findLast(isThen))?.calls ?? [];
  }

  #take({ position, event }: WatchedEvent): void {
    this.#position = position;
    if (event.type === "run-start" || event.type === "run-end") {
      this.open.clear();
    } else if (event.type === "node-start") {
      this.#begun.set(event.node, { startedAt: event.at, endedAt: event.at, calls: [] });
    } else if (event.type === "node-end") {
      const visit = this.#begun.get(event.node);
      this.#begun.delete(event.node);
      if (!visit || !(event.status === "completed" || event.error)) return;
      visit.endedAt = event.at;
      if (!this.#ended.get(event.node)?.push(visit)) this.#ended.set(event.node, [visit]);
    } else if (event.type === "call-start" && event.capability.kind === "model") {
      const { callId, node, capability } = event;
      const call = { callId, node, model: capability.id, text: "", reasoning: "", toolCalls: [] };
      this.open.set(callId, call);
      this.#begun.get(node)?.calls.push(call);
    } else if (event.type === "chunk") {
      addChunk(this.open.get(event.callId), event.chunk);
    } else if (event.type === "call-end") {
      Object.assign(this.open.get(event.callId) ?? {}, { usage: event.usage, error: event.error });
      this.open.delete(event.callId);
    }
  }
}

function addChunk(call: LoggedCall | undefined, chunk: ModelChunk): void {
  if (chunk.type === "tool-call") call?.toolCalls.push(chunk);
  else if (call && (chunk.type === "text" || chunk.type === "reasoning")) call[chunk.type] += chunk.text;
}
