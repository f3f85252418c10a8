// Follows one turn's run through the journal, so any instance can do it.
import type { JournalRecord, Waiting } from "pactgraph";
import { followNews, type RunNews } from "pactgraph/explain";
import type { QueueEntry } from "pactgraph/store";
import { approvalsFor } from "./approvals.ts";
import type { Turn } from "./messages.ts";
import type { Settings } from "./options.ts";
import { Transcript } from "./transcript.ts";
import { hasEnded, type TurnStatus } from "./ui.ts";

/** A shorter sleep is part of the reply, and the stream stays open through it. */
const LONG_SLEEP_MS = 30_000;

export class TurnReader {
  readonly #settings: Settings;
  readonly #user: string;
  readonly #runId: string;
  #transcript: Transcript | undefined;
  #last: JournalRecord | undefined;

  constructor(settings: Settings, user: string, runId: string) {
    this.#settings = settings;
    this.#user = user;
    this.#runId = runId;
  }

  /** The whole turn, each time that it may have changed, until the turn has ended or waits. Throws `run_not_found`. */
  async *follow(signal?: AbortSignal): AsyncGenerator<Turn> {
    for await (const news of followNews(this.#settings.journal, this.#runId, signal)) {
      const turn = await this.#turnAfter(news);
      yield turn;
      if (turn.status !== "running" && turn.status !== "queued") return;
    }
  }

  /** The turn as it stands. */
  async read(): Promise<Turn> {
    const turns = this.follow();
    const { value } = await turns.next();
    await turns.return(undefined);
    return value;
  }

  async #turnAfter(news: RunNews): Promise<Turn> {
    const { runs } = this.#settings;
    const { entry } = news;
    const transcript = this.#takeIn(news);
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

  #takeIn({ records, events, isFromStart }: RunNews): Transcript {
    if (isFromStart || this.#transcript === undefined)
      this.#transcript = new Transcript(this.#settings, records[0] as JournalRecord & { type: "started" });
    for (const event of events) this.#transcript.addEvent(event);
    for (const record of records) this.#transcript.addRecord(record);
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
