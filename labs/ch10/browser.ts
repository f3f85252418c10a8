import { DefaultChatTransport, isTextUIPart, readUIMessageStream, type UIMessage } from "ai";
import type { Handler } from "./stage.ts";

/**
 * Sends one message of the chat "first" with the transport that `useChat` has, and gives the text of the reply. The
 * request goes straight to the handler, and not over a network. Without an author, nobody is signed in.
 */
export async function sendAs(handler: Handler, author: string | undefined, text: string): Promise<string> {
  const transport = new DefaultChatTransport({
    api: "http://localhost/api/chat",
    headers: author === undefined ? {} : { authorization: `Bearer ${author}-session` },
    async fetch(url, init) {
      const response = await handler(new Request(url, init));
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      return response;
    },
  });
  const stream = await transport.sendMessages({
    trigger: "submit-message",
    chatId: "first",
    messages: [{ id: crypto.randomUUID(), role: "user", parts: [{ type: "text", text }] }],
    messageId: undefined,
    abortSignal: undefined,
  });

  let parts: UIMessage["parts"] = [];
  for await (const soFar of readUIMessageStream({ stream, terminateOnError: true })) parts = soFar.parts;
  return parts.flatMap((part) => (isTextUIPart(part) ? part.text : [])).join("");
}
