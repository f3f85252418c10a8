import { quote } from "../../wording.ts";
import { ATTACHMENT } from "./facts.ts";

/** By what a source's name begins with. Any other is a tool's id. */
const ADVICE: Readonly<Record<string, (name: string) => string>> = {
  input: (key) => `If no outsider can shape ${key}, take it out of \`untrusted\`.`,
  topic: (topic) => `If no outsider can shape the messages of ${topic}, receive them with trustedPayload: true.`,
  description: (tool) =>
    `If no outsider can shape the description of ${tool}, connect its server with trusted: true, or drop its untrustedDescription.`,
  history: (key) => `The input ${key} holds results of tools. A thread would remember which of them are trusted.`,
  thread: (key) => `An earlier turn left ${key} with no record of its sources. A new thread starts without it.`,
  node: (path) => `Node ${path} was removed, so nothing says what it brought in. A new run starts without it.`,
};

/** The line that makes a source trusted, or why there is none. */
export function howToTrust(source: string): string {
  if (source === ATTACHMENT)
    return "A file is trusted only where a tool with trustedResult: true has attached it to its own result.";
  const kind = source.slice(0, Math.max(0, source.indexOf(":")));
  if (Object.hasOwn(ADVICE, kind)) return ADVICE[kind]?.(quote(source.slice(kind.length + 1))) as string;
  return `If no outsider can shape the results of ${quote(source)}, define it with trustedResult: true.`;
}
