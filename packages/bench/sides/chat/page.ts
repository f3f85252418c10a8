// Talks to a chat handler as a page does.
import { equal } from "node:assert/strict";
import type { Chat } from "./side.ts";

/** Posts only the newest message, as the peers are given only that, and reads the UI message stream to its end. */
export function pageOf(handler: (request: Request) => Promise<Response>): Chat["say"] {
  return async (id, text, hear) => {
    const messages = [{ id: crypto.randomUUID(), role: "user", parts: [{ type: "text", text }] }];
    const post = { method: "POST", headers: { "content-type": "application/json" } };
    const body = JSON.stringify({ id, messages });
    const response = await handler(new Request("http://localhost/api/chat", { ...post, body }));
    equal(response.status, 200);
    const decoder = new TextDecoder();
    let rest = "";
    let status: unknown;
    for await (const bytes of response.body ?? []) {
      const events = (rest + decoder.decode(bytes, { stream: true })).split("\n\n");
      rest = events.pop() ?? "";
      for (const event of events) {
        if (!event.startsWith("data: {")) continue;
        const chunk = JSON.parse(event.slice("data: ".length));
        if (chunk.type === "text-delta") hear(chunk.delta);
        status = chunk.messageMetadata?.status ?? status;
      }
    }
    equal(status, "completed");
  };
}
