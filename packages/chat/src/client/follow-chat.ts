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
}

const TIMEOUT_MS = 30_000;

/**
 * Keeps a page's chat equal to its stored thread: after a reload, a lost connection or a long wait, and when another
 * tab or the server adds a turn. It gives a function that stops it.
 *
 * @example
 * const chat = new Chat({ id: "c1" }); // for useChat({ chat })
 * const stop = followChat(chat);
 *
 * @throws `options_invalid`. A request that fails is tried again.
 */
export function followChat(chat: FollowedChat, options: FollowChatOptions = {}): () => void {
  const { api = "/api/chat", fetch = globalThis.fetch, everyMs = 1000, ...others } = options;
  const [unknown] = Object.entries<unknown>(others).find(([, value]) => value !== undefined) ?? [];
  if (unknown !== undefined || typeof api !== "string" || typeof fetch !== "function" || !(everyMs >= 0)) {
    const problem = unknown === undefined ? "an invalid option" : `the unknown option ${JSON.stringify(unknown)}`;
    const message = `followChat has ${problem}. It takes "api" (a string), "fetch" (a function) and "everyMs" (a number).`;
    throw Object.assign(new Error(message), { name: "PactError", code: "options_invalid" });
  }
  const isBusy = (): boolean => chat.status === "submitted" || chat.status === "streaming";
  /** Of the thread that is shown, while nothing in it is streaming. */
  let etag: string | null = null;
  let stopped = false;

  async function catchUp(): Promise<void> {
    const before = chat.messages;
    const known = chat.status === "error" ? undefined : etag;
    const response = await fetch(`${api}/${encodeURIComponent(chat.id)}`, {
      headers: known ? { "if-none-match": known } : {},
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!response.ok) return;
    const stored = (await response.json()) as ChatMessage[];
    // What was sent meanwhile is not in this answer.
    if (stopped || isBusy() || chat.messages !== before) return;
    // A message that never arrived stays, with its error, so that the user can send it again.
    const last = before.at(-1);
    const unsent = chat.status === "error" && last?.role === "user" && !stored.some(({ id }) => id === last.id);
    chat.messages = unsent ? [...stored, last] : stored;
    if (unsent) return;
    chat.clearError();
    const next = stored.map(statusOf).find((status) => ["queued", "running", "waiting"].includes(status));
    const streams = next !== undefined && next !== "waiting";
    etag = streams ? null : response.headers.get("etag");
    if (streams) await chat.resumeStream();
  }

  async function follow(): Promise<void> {
    while (!stopped) {
      const hidden = etag && (globalThis as { document?: { hidden: boolean } }).document?.hidden;
      if (!isBusy() && !hidden) await catchUp().catch(() => {});
      await new Promise((resolve) => setTimeout(resolve, everyMs));
    }
  }

  void follow();
  return () => {
    stopped = true;
  };
}

function statusOf({ metadata }: ChatMessage): string {
  return (metadata as { status?: string } | undefined)?.status ?? "";
}
