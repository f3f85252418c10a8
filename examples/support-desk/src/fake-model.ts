import { setTimeout as pause } from "node:timers/promises";
import { defineModel, type Message, type ModelChunk, type ModelRequest } from "pactgraph";

const POLICY =
  `You may return anything within 30 days of its delivery, for any reason. Pack it as it came, and stick our
label on the box. We pay the postage, and refund you within three days of its arrival. Beans are the exception: an opened
bag cannot come back, but tell us what was wrong, and we will send another. Machines have a warranty of two years, which
covers parts and labour. It does not cover limescale, so please descale yours each month.`.replaceAll("\n", " ");
const HELP =
  `I am a fake model, and know only a few words. Ask about your orders or our returns policy, ask me to refund
or replace A-1001, ask whether a refund went through, tell me what you prefer, ask what I remember, or send a photo.`.replaceAll(
    "\n",
    " ",
  );

/** Understands nothing. It looks for a few words, and types its reply slowly enough to interrupt. */
export const fakeModel = defineModel({
  name: "brain",
  description: "A fake, scripted model.",
  async *stream(request, { signal }) {
    const reply = replyTo(request);
    if (typeof reply !== "string") return yield reply;
    for (const text of reply.split(/(?= )/)) yield await pause(50, { type: "text" as const, text }, { signal });
  },
});

export function replyTo({ messages, tools = [] }: ModelRequest): string | ModelChunk {
  const called = messages.at(-2)?.toolCalls?.[0]?.name;
  if (called && called !== "transfer_to_billing") return report(called, messages.at(-1) as Message);

  const { content: asked, attachments: [photo] = [] } = messages.findLast(({ role }) => role === "user") as Message;
  // Like a real model, it takes up a request again if nothing that it is sent tells of the refund.
  const request = messages.findLastIndex(({ role, content }) => role === "user" && /refund/i.test(content));
  const followsUp = /go through/i.test(asked);
  const paid = followsUp && messages.slice(request).map(refundedIn).find(Boolean);
  if (paid) return `Yes, your refund of €${paid} went through.`;
  const content = (followsUp && messages[request]?.content) || asked;
  const order = /A-\d+/.exec(content)?.[0] ?? "A-1001";
  const amount = Number(/(?<![-\d])\d+/.exec(content)?.[0] ?? 250);
  const isBilling = tools.some(({ name }) => name === "refund");
  if (photo) return `Thank you. I have your ${photo.mediaType} of ${photo.data.length} bytes.`;
  if (/refund/i.test(content)) return isBilling ? call("refund", { order, amount }) : call("transfer_to_billing");
  if (/replace/i.test(content)) return call("replace", { order });
  if (/\bI prefer\b(?!.*\?)/i.test(content)) return call("remember", { name: "preference", text: content });
  if (/remember|prefer/i.test(content)) return call("recall", { query: "preference" });
  if (/order/i.test(content)) return call("orders");
  return /return|policy/i.test(content) ? POLICY : HELP;
}

function refundedIn({ role, content }: Message): string | undefined {
  return role === "tool" ? /"refunded":([\d.]+)/.exec(content)?.[1] : undefined;
}

function report(tool: string, result: Message): string {
  const { content, isError } = result;
  if (isError) return "I am sorry, that did not go through.";
  const why = content.includes("A person changed") ? ", the amount that a supervisor approved" : "";
  if (tool === "refund") return `I have refunded €${refundedIn(result)}${why}.`;
  if (tool === "replace") return "A new one is reserved for you. I will write again once it has arrived.";
  if (tool === "remember") return "I will remember that.";
  const found: Record<string, string>[] = JSON.parse(content);
  if (tool === "recall") return found[0] ? `You told me: “${found[0].text}”` : "I know nothing about you yet.";
  return found.map(({ order, item, euros, status }) => `${order}: ${item}, €${euros}, ${status}.`).join("\n");
}

function call(name: string, args: object = {}): ModelChunk {
  return { type: "tool-call", id: name, name, args };
}
