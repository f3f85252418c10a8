// Runs in a page, so it imports nothing, not even the checker of options.

interface ChatMessage {
  readonly id: string;
  readonly role: string;
  readonly metadata?: unknown;
}

/** What `followChat` uses of a `Chat` from `@ai-sdk/react`, `@ai-sdk/vue` or `@ai-sdk/svelte`. */
export interface FollowedChat {
  readonly id: string;
  readonly status: string;
  messages: readonly ChatMessage[];
  clearError(): void;
  resumeStream(): Promise<void>;
}

/** How `followChat` reaches the handler. */
export interface FollowChatOptions {
  /** The handler's address. Default "/api/chat". */
  readonly api?: string;
  /** Sends each request, for example with a token added. */
  readonly fetch?: (url: string, init: { headers: Record<string, string>; signal: AbortSignal }) => Promise<Response>;
  /** How often it looks for news while no reply is streaming. Default 1,000. */
  readonly everyMs?: number;
  /** Loads only this many of the last turns, and as many more with each `loadEarlier`. By default it loads all. */
  readonly limit?: number;
}

/** What `followChat` gives. Call it to stop following. */
export interface Following {
  (): void;
  /** Whether the thread has turns before the chat's first message. It changes only when the messages do. */
  readonly hasEarlier: boolean;
  /** Puts the page of turns before them at the start of the chat's messages. It rejects if the request fails. */
  loadEarlier(): Promise<void>;
}

const TIMEOUT_MS = 30_000;
const OPEN = ["queued", "running", "waiting"];

/**
 * Keeps a page's chat equal to its stored thread: after a reload, a lost connection or a long wait, and when another
 * tab or the server adds a turn. Once it has loaded the thread, it asks only for the last turns. It gives a function that
 * stops it.
 *
 * @example
 * const chat = new Chat({ id: "c1" }); // for useChat({ chat })
 * const stop = followChat(chat);
 *
 * @throws `options_invalid`. A request that fails is tried again.
 */
export function followChat(chat: FollowedChat, options: FollowChatOptions = {}): Following {
  checkOptions(options);
  const { api = "/api/chat", fetch = globalThis.fetch, everyMs = 1000, limit } = options;
  const isBusy = (): boolean => chat.status === "submitted" || chat.status === "streaming";
  /** The messages as they were last loaded, without what the page has added since. */
  let stored: readonly ChatMessage[] = [];
  /** Of the thread that is shown, while nothing in it is streaming. */
  let etag: string | null = null;
  let stopped = false;
  const stop = (): void => {
    stopped = true;
  };
  const following = Object.assign(stop, { hasEarlier: false, loadEarlier });

  function get(from: Record<string, string>, headers: Record<string, string> = {}): Promise<Response> {
    const query = String(new URLSearchParams({ ...(limit && { limit: String(limit) }), ...from }));
    const url = `${api}/${encodeURIComponent(chat.id)}${query && `?${query}`}`;
    return fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
  }

  async function catchUp(): Promise<void> {
    const before = chat.messages;
    const known = chat.status === "error" ? undefined : etag;
    const settled = lastSettled(stored);
    const since = stored[settled]?.id;
    const response = await get(since === undefined ? {} : { since }, known ? { "if-none-match": known } : {});
    if (!response.ok) return;
    const page = (await response.json()) as ChatMessage[];
    // What was sent meanwhile is not in this answer.
    if (stopped || isBusy() || chat.messages !== before) return;
    const continues = since !== undefined && page[0]?.id === since;
    stored = continues ? [...stored.slice(0, settled), ...page] : page;
    if (!continues) following.hasEarlier = hasNext(response);
    // A message that never arrived stays, with its error, so that the user can send it again.
    const last = before.at(-1);
    const unsent = chat.status === "error" && last?.role === "user" && !stored.some(({ id }) => id === last.id);
    chat.messages = unsent ? [...stored, last] : [...stored];
    if (unsent) return;
    chat.clearError();
    const next = stored.map(statusOf).find((status) => OPEN.includes(status));
    const streams = next !== undefined && next !== "waiting";
    etag = streams ? null : response.headers.get("etag");
    if (streams) await chat.resumeStream();
  }

  async function loadEarlier(): Promise<void> {
    const before = stored[0]?.id;
    if (before === undefined || !following.hasEarlier) return;
    const response = await get({ before });
    if (!response.ok) throw new Error(`The earlier messages could not be loaded (status ${response.status}).`);
    const page = (await response.json()) as ChatMessage[];
    if (stopped || stored[0]?.id !== before) return;
    stored = [...page, ...stored];
    following.hasEarlier = hasNext(response);
    chat.messages = [...page, ...chat.messages];
  }

  async function follow(): Promise<void> {
    while (!stopped) {
      const hidden = etag && (globalThis as { document?: { hidden: boolean } }).document?.hidden;
      if (!isBusy() && !hidden) await catchUp().catch(() => {});
      await new Promise((resolve) => setTimeout(resolve, everyMs));
    }
  }

  void follow();
  return following;
}

function checkOptions({
  api = "",
  fetch = globalThis.fetch,
  everyMs = 0,
  limit = 1,
  ...others
}: FollowChatOptions): void {
  const [unknown] = Object.entries<unknown>(others).find(([, value]) => value !== undefined) ?? [];
  const isValid =
    typeof api === "string" && typeof fetch === "function" && everyMs >= 0 && /^[1-9]\d{0,8}$/.test(`${limit}`);
  if (unknown === undefined && isValid) return;
  const problem = unknown === undefined ? "an invalid option" : `the unknown option ${JSON.stringify(unknown)}`;
  const taken = '"api" (a string), "fetch" (a function), "everyMs" (a number) and "limit" (a whole number from 1)';
  const error = new Error(`followChat has ${problem}. It takes ${taken}.`);
  throw Object.assign(error, { name: "PactError", code: "options_invalid" });
}

/** Where the last turn begins that has completed with none open before it, or -1. Nothing before it can change. */
function lastSettled(messages: readonly ChatMessage[]): number {
  let settled = -1;
  for (const [place, message] of messages.entries()) {
    if (OPEN.includes(statusOf(message))) break;
    if (statusOf(message) === "completed" && messages[place - 1]?.role === "user") settled = place - 1;
  }
  return settled;
}

function hasNext({ headers }: Response): boolean {
  return /rel="next"/.test(headers.get("link") ?? "");
}

function statusOf({ metadata }: ChatMessage): string {
  return (metadata as { status?: string } | undefined)?.status ?? "";
}
