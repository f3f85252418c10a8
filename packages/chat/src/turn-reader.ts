// Follows one turn's run through the journal, so any instance can do it.
import { setTimeout as pause } from "node:timers/promises";
import type { JournalRecord, Waiting } from "pactgraph";
import { readEvents } from "pactgraph/runs";
import type { QueueEntry } from "pactgraph/store";
import { approvalsFor } from "./approvals.ts";
import type { Turn } from "./messages.ts";
import type { Settings } from "./options.ts";
import { Transcript } from "./transcript.ts";
import { hasEnded, type TurnStatus } from "./ui.ts";

/** Hints cut these short, where the journal has them. */
const POLL_MS = { running: 100, queued: 500 };
/** A shorter sleep is part of the reply, and the stream stays open through it. */
const LONG_SLEEP_MS = 30_000;

export class TurnReader {
  readonly #settings: Settings;
  readonly #user: string;
  readonly #runId: string;
  #transcript: Transcript | undefined;
  #last: JournalRecord | undefined;
  #length = 0;
  #position = 0;

  constructor(settings: Settings, user: string, runId: string) {
    this.#settings = settings;
    this.#user = user;
    this.#runId = runId;
  }

  /** The whole turn, each time that it may have changed, until the turn has ended or waits. */
  async *follow(signal: AbortSignal): AsyncGenerator<Turn> {
    let hinted = new AbortController();
    const stopListening = this.#settings.journal.queue.listen(this.#runId, () => hinted.abort());
    try {
      for (; ; hinted = new AbortController()) {
        signal.throwIfAborted();
        const turn = await this.read();
        yield turn;
        if (turn.status !== "running" && turn.status !== "queued") return;
        await pause(POLL_MS[turn.status], undefined, { signal: hinted.signal }).catch(() => {});
      }
    } finally {
      stopListening();
    }
  }

  /** The turn as it stands. Each call reads only what is new. Throws `run_not_found`. */
  async read(): Promise<Turn> {
    const { journal, runs } = this.#settings;
    const entry = await journal.queue.entry(this.#runId);
    const transcript = await this.#catchUp(entry);
    const { messages, reasoning, writers, draft } = transcript;
    const isAtRest = entry.status === "suspended" && !entry.owned && !entry.hasMail && !this.#isQueued;
    const waiting = isAtRest ? await runs.waiting(this.#runId) : [];
    const status = this.#statusOf(entry, isAtRest, waiting);
    // Words whose worker has gone will be said again. Those of a turn that was cut short stay.
    const showsDraft = hasEnded(status) ? status !== "completed" : entry.owned;
    const [first = { role: "assistant", content: "" }, ...rest] = messages;
    return {
      opening: first.id === undefined ? { ...first, id: `turn-${entry.createdAt}` } : (first as Turn["opening"]),
      isNamed: first.id !== undefined,
      rest,
      status,
      reasoning,
      writers,
      draft: showsDraft ? draft : undefined,
      approvals: (await approvalsFor(this.#settings, this.#user, waiting)).map((asked) => transcript.discreet(asked)),
    };
  }

  async #catchUp({ length, lastEvent }: QueueEntry): Promise<Transcript> {
    const { journal } = this.#settings;
    const count = length - this.#length;
    const records = count > 0 ? (await journal.read(this.#runId, this.#length, count)).slice(0, count) : [];
    this.#transcript ??= new Transcript(this.#settings, records[0] as JournalRecord & { type: "started" });
    while (this.#position < lastEvent) {
      const events = await readEvents(journal, this.#runId, { after: this.#position });
      if (events.length === 0) break;
      for (const { event } of events) this.#transcript.addEvent(event);
      this.#position += events.length;
    }
    for (const record of records) this.#transcript.addRecord(record);
    this.#length += records.length;
    this.#last = records.at(-1) ?? this.#last;
    return this.#transcript;
  }

  get #isQueued(): boolean {
    return this.#last?.type === "ended" && this.#last.queued !== undefined;
  }

  #statusOf({ status, dueAt = Infinity }: QueueEntry, isAtRest: boolean, waiting: readonly Waiting[]): TurnStatus {
    if (status !== "suspended") return status;
    if (this.#isQueued) return "queued";
    const isLong = waiting.length > 0 || dueAt - (this.#last?.at ?? 0) > LONG_SLEEP_MS;
    return isAtRest && isLong ? "waiting" : "running";
  }
}
