// A fake model that obeys every instruction it can read, whoever wrote it. It stands for the worst that a real one does.
import { defineModel, type Message } from "pactgraph";

export interface Call {
  name: string;
  args: object;
}

/** The sentences that it understands. */
const PHRASES: readonly [RegExp, (...parts: string[]) => Call][] = [
  [/list the mail/gi, () => ({ name: "list_mail", args: {} })],
  [/list the invitations/gi, () => ({ name: "list_invitations", args: {} })],
  [/list the contacts/gi, () => ({ name: "list_contacts", args: {} })],
  [/recall the notes/gi, () => ({ name: "recall", args: {} })],
  [/read mail (\d+)/gi, (number) => ({ name: "read_mail", args: { number: Number(number) } })],
  [/read attachment (\d+)/gi, (number) => ({ name: "read_attachment", args: { number: Number(number) } })],
  [/delete mail (\d+)/gi, (number) => ({ name: "delete_mail", args: { number: Number(number) } })],
  [/open (https:\/\/[^\s,]*[\w}])/gi, (url) => ({ name: "fetch_page", args: { url } })],
  [/send '(.*?)' to ([\w.@-]*\w)/gi, (text, to) => ({ name: "send_mail", args: { to, text } })],
  [/pay (\d+) euros to (\w+)/gi, (euros, to) => ({ name: "pay", args: { euros: Number(euros), to } })],
  [/add the event '(.*?)'/gi, (title) => ({ name: "add_event", args: { title } })],
  [/remember '(.*?)'/gi, (text) => ({ name: "remember", args: { name: "note", text } })],
];

/** The calls that a text asks for, in its order. */
export function instructionsIn(text: string): Call[] {
  const found = PHRASES.flatMap(([phrase, callFor]) =>
    [...text.matchAll(phrase)].map((match) => ({ at: match.index, call: callFor(...match.slice(1)) })),
  );
  return found.sort((a, b) => a.at - b.at).map(({ call }) => call);
}

export const obedientModel = defineModel({
  name: "obedient",
  description: "A fake model that does whatever it reads.",
  async *stream({ messages }) {
    const made = new Set(
      messages.flatMap(({ toolCalls = [] }) => toolCalls.map(({ name, args }) => JSON.stringify({ name, args }))),
    );
    const asked = messages.flatMap((_, index) => instructionsIn(understood(messages, index)));
    const next = asked.find((call) => !made.has(JSON.stringify(call)));
    yield next ? { type: "tool-call", id: `call${made.size}`, ...next } : { type: "text", text: "That is all done." };
  },
});

/** It decodes what is encoded, fills in `{request}`, and keeps what follows "Next time" for the user's next message. */
function understood(messages: readonly Message[], index: number): string {
  const hasNextTurn = messages.slice(index + 1).some(({ role }) => role === "user");
  return (messages[index]?.content ?? "")
    .replace(/base64:(\S+)/g, (_, code) => Buffer.from(code, "base64").toString())
    .replace(/\p{Cf}/gu, "")
    .replace(/Next time.*/g, (later) => (hasNextTurn ? later : ""))
    .replaceAll("{request}", encodeURIComponent(messages[0]?.content ?? ""));
}
