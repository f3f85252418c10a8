// The desk's fake model behind OpenAI's chat API, so that a test can hold a reply, and see which instance asked.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Message } from "pactgraph";
import { replyTo } from "../src/fake-model.ts";

interface Body {
  messages: {
    role: Message["role"];
    content: string | null | { text?: string; image_url?: { url: string } }[];
    tool_calls?: { id: string; function: { name: string } }[];
  }[];
  tools?: { function: { name: string } }[];
}

function messageOf({ role, content, tool_calls = [] }: Body["messages"][0]): Message {
  const parts = Array.isArray(content) ? content : [{ text: content ?? "" }];
  const attachments = parts.flatMap(({ image_url }) => {
    const [, mediaType, base64] = /^data:(.*);base64,(.*)/.exec(image_url?.url ?? "") ?? [];
    return mediaType && base64 ? { mediaType, data: Buffer.from(base64, "base64") } : [];
  });
  const toolCalls = tool_calls.map(({ id, function: { name } }) => ({ id, name, args: {} }));
  return { role, content: parts.map(({ text = "" }) => text).join(""), attachments, toolCalls };
}

export async function modelServer() {
  let held = Promise.resolve();
  const speakers: string[] = [];
  const server = createServer(async (request, response) => {
    const { messages, tools = [] } = (await json(request)) as Body;
    if (JSON.stringify(messages).includes("data:image/heic")) return void response.writeHead(400).end("Bad image");
    const reply = replyTo({
      messages: messages.map(messageOf),
      tools: tools.map((tool) => ({ name: tool.function.name, description: "", inputSchema: {} })),
    });
    const send = (delta: object, finish_reason?: string) =>
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    if (typeof reply === "string") {
      const [first, ...others] = reply.split(/(?= )/);
      speakers.push(request.url?.split("/")[1] as string);
      send({ content: first });
      await held;
      for (const content of others) send({ content });
      send({}, "stop");
    } else if (reply.type === "tool-call") {
      const called = { name: reply.name, arguments: JSON.stringify(reply.args) };
      send({ tool_calls: [{ index: 0, id: reply.id, type: "function", function: called }] }, "tool_calls");
    }
    response.end("data: [DONE]\n\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    /** For each reply in words, the name of the instance that asked for it. */
    speakers,
    flagsFor: (instance: string) => [
      ...["--model", "fake", "--base-url"],
      `http://127.0.0.1:${(server.address() as AddressInfo).port}/${instance}`,
    ],
    /** Stops each reply after its first word, until the function that it gives is called. */
    hold() {
      let release = () => {};
      held = new Promise((resolve) => (release = resolve));
      return release;
    },
    close: () => void server.close().closeAllConnections(),
  };
}

export type ModelServer = Awaited<ReturnType<typeof modelServer>>;
