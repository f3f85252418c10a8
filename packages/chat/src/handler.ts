// The routes. Each reaches a thread only through the user whom `authorize` has named.
import type { PageQuery } from "./history.ts";
import { messagesOf } from "./messages.ts";
import { type ChatOptions, type Settings, settingsOf } from "./options.ts";
import { idInPath, Refusal, readPost, refuseForeignForm } from "./request.ts";
import { streamResponse } from "./stream.ts";
import { UserThread } from "./thread.ts";

const ROUTE = /^(?:\/([^/]+)(?:\/(stream|stop))?)?\/?$/;
const PRIVATE = { "cache-control": "no-store", "x-content-type-options": "nosniff" };

/**
 * Serves a graph as a chat, for the AI SDK's `useChat` and any server that speaks Fetch. Each message is a turn of a
 * thread that belongs to its user, and a worker runs it whether or not the client stays.
 *
 * @example
 * const handler = chatHandler({ runs, graph: desk, messages: "chat", authorize: (request) => signedIn(request) });
 * app.all("/api/chat/*", (c) => handler(c.req.raw));
 * @throws `options_invalid`. The handler itself answers with a status, and tells `onError` of a 500.
 */
export function chatHandler<Input, const Key extends string>(
  options: ChatOptions<Input, Key>,
): (request: Request) => Promise<Response> {
  const settings = settingsOf(options as unknown as ChatOptions);
  return (request) =>
    handle(settings, request).catch((error: unknown) => {
      if (error instanceof Refusal) return plain(error.status, error.message);
      settings.onError(error);
      return plain(500, "The server failed.");
    });
}

async function handle(settings: Settings, request: Request): Promise<Response> {
  const { basePath, authorize, maxBodyBytes, onError } = settings;
  const { pathname } = new URL(request.url);
  const route = pathname.startsWith(basePath) && ROUTE.exec(pathname.slice(basePath.length));
  if (!route) return plain(404, "There is no such route.");
  const [, id, action] = route;
  const allow = id === undefined || action === "stop" ? "POST" : "GET";
  if (request.method !== allow) return plain(405, `Use ${allow}.`, { allow });

  const { user, input } = (await authorize(request)) || unauthorized();
  if (allow === "POST") refuseForeignForm(request);

  if (id === undefined) {
    const posted = await readPost(request, maxBodyBytes);
    const thread = new UserThread(settings, user, posted.id);
    if ("message" in posted) {
      return streamResponse(request, { replies: await thread.say(posted.message, input), onError });
    }
    return streamResponse(request, { replies: await thread.answer(posted.approvals), held: posted.held, onError });
  }

  const thread = new UserThread(settings, user, idInPath(id));
  if (action === undefined) return history(request, thread);
  const runId = await thread.openTurn();
  if (runId && action === "stream") return streamResponse(request, { replies: thread.replies(runId), onError });
  if (runId) await settings.runs.cancel(runId, { final: true, by: user });
  return new Response(null, { status: 204, headers: PRIVATE });
}

async function history(request: Request, thread: UserThread): Promise<Response> {
  const query = pageQueryOf(request);
  // First, so that the tag is never newer than the messages.
  const etag = `"${await thread.version()}"`;
  // A proxy that compresses makes the tag a weak one.
  const known = request.headers.get("if-none-match")?.split(/\s*,\s*/) ?? [];
  if (known.includes(etag) || known.includes(`W/${etag}`)) {
    return new Response(null, { status: 304, headers: { ...PRIVATE, etag } });
  }

  const { turns, hasEarlier } = await thread.page(query);
  const headers = new Headers(PRIVATE);
  if (!turns.some(({ status }) => status === "running")) headers.set("etag", etag);
  if (hasEarlier && turns[0]) {
    const limit = query.limit === undefined ? {} : { limit: String(query.limit) };
    headers.set("link", `<?${new URLSearchParams({ ...limit, before: turns[0].opening.id })}>; rel="next"`);
  }
  return Response.json(turns.flatMap(messagesOf), { headers });
}

function pageQueryOf({ url }: Request): PageQuery {
  const { limit, before, since } = Object.fromEntries(new URL(url).searchParams);
  if (limit !== undefined && !/^[1-9]\d{0,8}$/.test(limit)) {
    throw new Refusal(400, "The limit must be a whole number of turns, from 1.");
  }
  return { limit: limit === undefined ? undefined : Number(limit), before, since };
}

function unauthorized(): never {
  throw new Refusal(401, "Sign in first.");
}

function plain(status: number, text: string, headers: Record<string, string> = {}): Response {
  return new Response(text, { status, headers: { ...PRIVATE, ...headers } });
}
