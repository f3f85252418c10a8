// One user's conversation, and all that they can do to it.
import { createHash } from "node:crypto";
import type { Message, Sealed } from "pactgraph";
import { checkOptions, hasCode, ignoring, rule } from "pactgraph/authoring";
import { listTurns, readThreadValue } from "pactgraph/explain";
import { withOpenJournal } from "pactgraph/store";
import { approvalsFor } from "./approvals.ts";
import { lateAnswers } from "./calls.ts";
import { type PageQuery, readPage, type StoredChat, type TurnPage } from "./history.ts";
import { type Opening, placeOfTurn, replyOf, splitTurns, type Turn } from "./messages.ts";
import type { Settings } from "./options.ts";
import { type Approval, Refusal } from "./request.ts";
import type { Replies } from "./stream.ts";
import { TurnReader } from "./turn-reader.ts";
import type { Reply } from "./ui.ts";

/** What a journal allows a thread's name, and the name of whoever decides. */
const LONGEST_THREAD = 256;
const LONGEST_USER = 1024;

/**
 * The name of the thread in which `chatHandler` keeps a user's chat, for `readThread`, `deleteThread` or a turn that
 * your server starts. Graphs with different names have separate threads, so their users may share ids.
 *
 * @example
 * await deleteThread(journal, chatThread(desk, { user: "u1", id: "c1" }));
 * @throws `options_invalid` if the user or the id is empty, or not a string.
 */
export function chatThread(graph: Sealed, chat: { user: string; id: string }): string {
  checkOptions(chat, { user: rule.name, id: rule.name }, ["user", "id"]);
  const { user, id } = chat;
  // No two users' threads can have one name, whatever their ids hold.
  const escaped = (part: string): string => JSON.stringify(part).slice(1, -1).replaceAll("/", "\\/");
  const name = `chat:${[graph.plan.graph, user, id].map(escaped).join("/")}`;
  return name.length > LONGEST_THREAD ? digest(name) : name;
}

export class UserThread {
  readonly #settings: Settings;
  readonly #user: string;
  readonly #thread: string;

  constructor(settings: Settings, user: string, id: string) {
    // The user is the `by` of their answers and of Stop, which must not fail once a turn is under way.
    checkOptions({ user }, { user: rule.text(1, LONGEST_USER) }, ["user"]);
    this.#settings = settings;
    this.#user = user;
    this.#thread = chatThread(settings.graph, { user, id });
  }

  async openTurn(): Promise<string | undefined> {
    const [open] = await listTurns(this.#settings.journal, this.#thread, "in-line");
    return open?.runId;
  }

  replies(runId: string): Replies {
    return (signal) => this.#follow(runId, signal);
  }

  /** Starts a turn, unless this message has had one. */
  async say(message: Opening, input: object | undefined): Promise<Replies> {
    const { runs, graph, messages } = this.#settings;
    const runId = this.#runIdOf(message);
    // The thread outlives its runs, so it is what knows of an old message.
    const isRepeat = (values: Record<string, unknown>): boolean =>
      placeOfTurn((values[messages] ?? []) as readonly Message[], message.id) >= 0;
    try {
      const options = { runId, thread: this.#thread, whenBusy: "queue", isRepeat } as const;
      await runs.start(graph, { ...input, [messages]: [message] }, options);
    } catch (error) {
      if (hasCode(error, "limit_exceeded")) throw new Refusal(413, "The message is too large.");
      if (!hasCode(error, "run_exists")) throw error;
      const earlier = await this.#storedTurn(message);
      if (earlier && !(await this.#read(runId))) return () => [replyOf(earlier)];
    }
    return this.replies(runId);
  }

  /** A client sends its earlier answers again, so those that are no longer open are passed over. */
  async answer(approvals: readonly Approval[]): Promise<Replies> {
    const { runs, graph } = this.#settings;
    const gone = new Refusal(409, "That approval is not open.");
    const runId = await this.openTurn();
    if (runId === undefined) throw gone;
    const waiting = await runs.waiting(runId);
    const open = approvals.filter(({ id }) => waiting.some((item) => item.id === id));
    if (open.length === 0) throw gone;
    const allowed = (await approvalsFor(this.#settings, this.#user, waiting)).map(({ id }) => id);
    if (!open.every(({ id }) => allowed.includes(id))) throw new Refusal(403, "Someone else must answer that.");

    const answers = Object.fromEntries(open.map(({ id, ...value }) => [id, { value, by: this.#user }]));
    await runs.answer(graph, { runId, answers }).catch((error: unknown) => {
      throw hasCode(error, "answer_stale", "run_ended") ? gone : error;
    });
    return this.replies(runId);
  }

  /** Changes whenever the turns do, but for the words of one that is running. */
  async version(): Promise<string> {
    const { journal } = this.#settings;
    return digest(await withOpenJournal(journal, () => journal.threads.version(this.#thread)));
  }

  page(query: PageQuery): Promise<TurnPage> {
    const chat: StoredChat = {
      journal: this.#settings.journal,
      thread: this.#thread,
      conversation: () => this.#conversation(),
      read: (runId) => this.#read(runId),
      runIdOf: (opening) => this.#runIdOf(opening),
    };
    return readPage(chat, query);
  }

  async *#follow(runId: string, signal: AbortSignal): AsyncGenerator<Reply> {
    for await (const turn of new TurnReader(this.#settings, this.#user, runId).follow(signal)) {
      // A call that ends while its turn is being stopped leaves its result to the thread alone.
      const stored =
        turn.status === "cancelled" || turn.status === "failed" ? await this.#storedTurn(turn.opening) : undefined;
      yield replyOf(stored ? { ...turn, rest: [...turn.rest, ...lateAnswers(turn.rest, stored.rest)] } : turn);
    }
  }

  async #storedTurn({ id }: Opening): Promise<Turn | undefined> {
    const { messages } = await this.#conversation();
    const place = placeOfTurn(messages, id);
    return place < 0 ? undefined : splitTurns(messages, place, 1)[0];
  }

  async #conversation(): ReturnType<StoredChat["conversation"]> {
    const { journal, messages } = this.#settings;
    const { value = [], hasFormat2 } = await readThreadValue(journal, this.#thread, messages);
    return { messages: value as readonly Message[], hasFormat2 };
  }

  /** Nothing if the run has been pruned. */
  #read(runId: string): Promise<Turn | undefined> {
    return new TurnReader(this.#settings, this.#user, runId).read().catch(ignoring("run_not_found"));
  }

  #runIdOf({ id }: Opening): string {
    return `chat-${digest(JSON.stringify([this.#thread, id]))}`;
  }
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}
