// A fake model behind OpenAI's chat completions protocol. It replays a script word by word, with no delay.
import { createServer, type Server } from "node:http";
import { isDeepStrictEqual } from "node:util";
import type { ChatMessage } from "./recording.ts";
import { type Entry, entriesOf, type Script } from "./script.ts";

const words = (text: string): string[] => text.match(/\s*\S+|\s+$/g) ?? [];

function eventsOf(reply: readonly Entry[]): Buffer[] {
  const head = { id: `chatcmpl-${crypto.randomUUID()}`, object: "chat.completion.chunk", created: 1, model: "replay" };
  const event = (fields: object) => Buffer.from(`data: ${JSON.stringify({ ...head, ...fields })}\n\n`);
  const delta = (delta: object, finish_reason: string | null = null) =>
    event({ choices: [{ index: 0, delta, finish_reason }] });
  const text = reply.flatMap((entry) => (entry.kind === "assistant" ? words(entry.text) : []));
  const calls = reply.filter((entry) => entry.kind === "call");
  const events = [
    delta({ role: "assistant", content: "" }),
    ...text.map((content) => delta({ content })),
    ...calls.flatMap(({ id, name, args }, index) => [
      delta({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
      ...words(JSON.stringify(args)).map((word) => delta({ tool_calls: [{ index, function: { arguments: word } }] })),
    ]),
  ];
  const usage = { prompt_tokens: 2000, completion_tokens: events.length, total_tokens: 2000 + events.length };
  const end = [delta({}, calls.length > 0 ? "tool_calls" : "stop"), event({ choices: [], usage })];
  return [...events, ...end, Buffer.from("data: [DONE]\n\n")];
}

const isModels = (entry?: Entry): boolean => entry?.kind === "assistant" || entry?.kind === "call";

/** The events of each reply, by its place in the conversation. They are made beforehand, to spare the processor. */
function repliesOf(conversation: readonly Entry[]): Map<number, Buffer[]> {
  const replies = new Map<number, Buffer[]>();
  for (let start = 0, end = 0; start < conversation.length; start = ++end) {
    while (isModels(conversation[end])) end++;
    if (end > start) replies.set(start, eventsOf(conversation.slice(start, end)));
  }
  return replies;
}

/** It answers 400 to a request whose system prompt, tools or history are not the script's. */
export function modelServer({ system, conversations }: Script, onRefusal: (error: unknown) => void): Server {
  const replies = conversations.map(repliesOf);
  const toolNames = new Set(conversations.flat().flatMap((entry) => (entry.kind === "call" ? entry.name : [])));

  function replyTo(body: { messages: ChatMessage[]; tools?: unknown[] }): Buffer[] {
    const [prompt, ...history] = body.messages.flatMap(entriesOf);
    if (!isDeepStrictEqual(prompt, { kind: "system", text: system })) throw new Error("The system prompt differs.");
    if ((body.tools ?? []).length !== toolNames.size) throw new Error("The tools differ.");
    const index = history[0]?.kind === "user" ? Number.parseInt(history[0].text.slice(1), 10) : -1;
    const wrong = history.findIndex((entry, place) => !isDeepStrictEqual(entry, conversations[index]?.[place]));
    if (wrong >= 0) throw new Error(`The history differs at entry ${wrong}: ${JSON.stringify(history[wrong])}`);
    const reply = replies[index]?.get(history.length);
    if (!reply) throw new Error(`No reply follows a history of ${history.length} entries.`);
    return reply;
  }

  return createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    const pieces: Buffer[] = [];
    request.on("data", (piece) => pieces.push(piece));
    request.on("end", () => {
      try {
        const events = replyTo(JSON.parse(Buffer.concat(pieces).toString()));
        response.writeHead(200, { "content-type": "text/event-stream" });
        for (const each of events) response.write(each);
        response.end();
      } catch (error) {
        onRefusal(error);
        response.writeHead(400, { "content-type": "application/json" });
        response.end(JSON.stringify({ error: { message: (error as Error).message } }));
      }
    });
  });
}
