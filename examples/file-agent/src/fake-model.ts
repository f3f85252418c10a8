import { defineModel, type Message, type ModelChunk } from "pactgraph";
import type { Passage } from "pactgraph/nodes";

/** Understands nothing. Whatever the task, it reads the best match's file and quotes the matches in a new note. */
export const scriptedModel = defineModel({
  name: "fake",
  description: "A fake, scripted model.",
  async *stream({ messages }) {
    yield* nextStep(messages);
  },
});

function nextStep(messages: readonly Message[]): ModelChunk[] {
  const { task, passages }: { task: string; passages: Passage[] } = JSON.parse(messages[0]?.content ?? "");
  const [listing, , written] = messages.filter(({ role }) => role === "tool");
  const [best] = passages;
  if (best === undefined) return [say("Nothing in the folder matches the task, so I wrote nothing.")];
  if (listing === undefined) {
    return [call("list_directory", { path: "." }), call("read_text_file", { path: `./${best.source}`, head: 40 })];
  }
  if (listing.isError) return [say(`I could not list the folder: ${listing.content}`)];
  const path = unusedName(listing.content);
  if (written === undefined) {
    const quotes = passages.map(({ text, source }) => `${text.replace(/^/gm, "> ")}\n\nFrom ${source}.\n`);
    return [call("write_file", { path, content: [`# ${task}\n`, ...quotes].join("\n") })];
  }
  return [say(written.isError ? `I did not write ${path}. ${written.content}` : `I quoted the matches in ${path}.`)];
}

/** `write_file` would replace a file of the same name, on some disks in any letter case. */
function unusedName(listing: string): string {
  let name = "note.md";
  for (let number = 2; listing.toLowerCase().includes(`] ${name}`); number++) name = `note-${number}.md`;
  return name;
}

function call(name: string, args: object): ModelChunk {
  return { type: "tool-call", id: name, name, args };
}

function say(text: string): ModelChunk {
  return { type: "text", text };
}
