// A fake of an OpenAI-compatible server, on loopback. It imports only Node, so any package's tests can use it.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

export interface Received {
  url: string;
  headers: IncomingHttpHeaders;
  body: { model: string; messages: { role: string; content: string }[]; [field: string]: unknown };
  /** Settles when the reply has ended or the client has gone. */
  closed: Promise<unknown>;
}

export interface Reply {
  /** Sends an HTTP error, with `error` as its message. */
  status?: number;
  headers?: Record<string, string>;
  /** Without `status`, an error event in the stream. */
  error?: string;
  reasoning?: string;
  /** One event for each string. */
  text?: string | string[];
  /** A string as `args` is sent as it is. */
  toolCalls?: { id?: string; name: string; args: unknown }[];
  /** Default "stop" or "tool_calls". Null sends none. */
  finish?: string | null;
  /** Input and output tokens. Default 10 and 5. Sent only to a client that asks. */
  usage?: [number, number];
  /** In place of the finish: break the connection, or keep it open. */
  end?: "drop" | "hang";
  /** Writes the stream in pieces of this size. */
  bytesPerWrite?: number;
}

/** Gives the replies in order and then repeats the last, or asks a function for each. */
export async function openaiServer(script: Reply[] | ((request: Received) => Reply)) {
  const requests: Received[] = [];
  const server = createServer(async (incoming, response) => {
    const { url = "", headers } = incoming;
    const request = { url, headers, closed: once(response, "close"), body: (await json(incoming)) as Received["body"] };
    const count = requests.push(request);
    const reply = Array.isArray(script) ? (script[Math.min(count, script.length) - 1] as Reply) : script(request);
    await send(reply, request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    async close() {
      server.close().closeAllConnections();
    },
  };
}

async function send(reply: Reply, request: Received, response: ServerResponse) {
  if (reply.status) {
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    return void response.end(JSON.stringify({ error: { message: reply.error ?? "Something went wrong" } }));
  }
  response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  const events = eventsOf(reply, request).map((event) => `data: ${JSON.stringify(event)}\n\n`);
  const bytes = Buffer.from(events.join("") + (reply.end ? "" : "data: [DONE]\n\n"));
  const { bytesPerWrite = bytes.length } = reply;
  for (let at = 0; at < bytes.length; at += bytesPerWrite) {
    response.write(bytes.subarray(at, at + bytesPerWrite));
    await nextTurn();
  }
  if (reply.end === undefined) response.end();
  // A client discards what it has not yet read when its connection breaks.
  if (reply.end === "drop") await sleep(100).then(() => response.destroy());
}

function eventsOf(reply: Reply, { body }: Received): object[] {
  const { reasoning, text = [], toolCalls = [], error, usage: [input, output] = [10, 5] } = reply;
  const { finish = toolCalls.length > 0 ? "tool_calls" : "stop" } = reply;
  const chunk = { id: "chatcmpl-1", object: "chat.completion.chunk", created: 1, model: body.model };
  const event = (delta: object, finish_reason: string | null = null) => ({
    ...chunk,
    choices: [{ index: 0, delta, finish_reason }],
  });

  const events: object[] = [event({ role: "assistant", content: "" })];
  if (reasoning) events.push(event({ reasoning_content: reasoning }));
  events.push(...[text].flat().map((content) => event({ content })));
  toolCalls.forEach(({ id, name, args }, index) => {
    const whole = typeof args === "string" ? args : JSON.stringify(args);
    const opening = { index, id: id ?? `call_${index}`, type: "function", function: { name, arguments: "" } };
    const pieces = (whole.match(/.{1,5}/gsu) ?? []).map((piece) => ({ index, function: { arguments: piece } }));
    events.push(...[opening, ...pieces].map((piece) => event({ tool_calls: [piece] })));
  });
  if (reply.end) return events;
  if (error) events.push({ error: { message: error } });
  if (finish !== null) events.push(event({}, finish));
  if (body.stream_options) {
    events.push({ ...chunk, choices: [], usage: { prompt_tokens: input, completion_tokens: output } });
  }
  return events;
}
