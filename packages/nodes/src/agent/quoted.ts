// Whether a call only repeats what the user has said, so that untrusted content can have put nothing into it.
import { type Capability, compareRisk, type Message, type ToolCall } from "pactgraph";
import { reachesOutside, visitOf } from "pactgraph/authoring";
import { isObject } from "../shape.ts";
import { declaredArguments } from "./argument-schema.ts";
import type { Loop } from "./loop.ts";
import { type Available, offerOf } from "./offers.ts";

/** What may stand around a word or a URL in a sentence. Chinese and Japanese put no space there. */
const SPACE = String.raw`[\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}，、！？：；（）「」]|。(?![a-z])`;
const OPENING = new RegExp(String.raw`(^|${SPACE})["'\x60“‘«([<*]*$`, "iu");
const CLOSING = new RegExp(String.raw`^["'\x60”’»)\]>*.,;:!?]*($|\s|(?<!\.)(${SPACE}))`, "iu");
const MOST_PUNCTUATION = 8;
/** What a host, a mailbox, a handle or a telephone number has in it. */
const HOLDS_ADDRESS = /[^\s\d][.:/]\S|\S[.:/][^\s\d]|\d[.:]\d{1,5}[.:]\d|@|\+\d|\d{7}/;
const HOLDS_SPACE = new RegExp(SPACE, "iu");
/** Its scheme shows where it begins. */
const WEB_ADDRESS = /^https?:\/\//;

/** `context` is that of a node that reads the conversation. */
export function isQuoted(
  { messages }: Loop,
  { name, args }: ToolCall,
  found: Available,
  conversation: readonly Message[],
  context: object,
): boolean {
  const { tool, slot } = found;
  const matters = reachesOutside(tool) || tool.toMessage !== undefined;
  if (!matters || compareRisk(tool.risk, "network") > 0 || !isObject(args)) return false;
  if (!visitOf(context).trustIn(messages).knowsUsersWords) return false;
  // A name of the model's own making, or the order of a list, could spell anything.
  const declared = declaredArguments(offerOf(name, found).inputSchema);
  const isLeftOut = (name: string, value: unknown): boolean =>
    slot.bind.some(({ argument }) => argument === name) || (value === null && !!declared?.has(name));
  const chosen = Object.entries(args).filter(([name, value]) => !isLeftOut(name, value));
  if (!chosen.every(([name, value]) => declared?.has(name) && ["string", "number"].includes(typeof value)))
    return false;

  const values = chosen.map(([, value]) => String(value));
  const isSaid = (value: string): boolean =>
    conversation.some(({ role, content }) => role === "user" && standsIn(content, value));
  return keepsSecrets(values, tool) && values.every(isSaid);
}

/** The user's words may be secret. They must go neither to an address that comes with them, nor to a tool's own server. */
function keepsSecrets(values: readonly string[], { location, trustClass }: Capability): boolean {
  const [first = ""] = values;
  const isOneWord = values.length === 1 && !HOLDS_SPACE.test(first);
  if (location === "remote" || trustClass.endsWith("untrusted"))
    return values.length === 0 || (isOneWord && WEB_ADDRESS.test(first));
  return isOneWord || !values.some((value) => HOLDS_ADDRESS.test(value));
}

/** As whole words: "example.co" does not stand in "example.com". */
function standsIn(text: string, words: string): boolean {
  if (words.trim() === "") return false;
  for (let start = text.indexOf(words); start >= 0; start = text.indexOf(words, start + 1)) {
    const end = start + words.length;
    // A cut end must not pass for the text's own.
    const before = start > MOST_PUNCTUATION ? `_${text.slice(start - MOST_PUNCTUATION, start)}` : text.slice(0, start);
    const after = text.slice(end, end + MOST_PUNCTUATION) + (text.length > end + MOST_PUNCTUATION ? "_" : "");
    if ((WEB_ADDRESS.test(words) || OPENING.test(before)) && CLOSING.test(after)) return true;
  }
  return false;
}
