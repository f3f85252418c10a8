import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { UsageError } from "./options.ts";

/** The largest file that is read. */
export const MAX_BYTES = 16 * 1024 * 1024;
const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EISDIR: "it is a directory",
  EACCES: "permission is denied",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text",
};

/** How a file was saved. */
export interface Layout {
  bom: string;
  lineEnd: string;
}

/** A user's file. Models see it without a BOM or CRLF, which a language model would not give back. */
export interface Document {
  text: string;
  layout: Layout;
  /** Gives a text the BOM and line ends of the file. */
  asSaved: (text: string) => string;
}

/** Reads a UTF-8 file of up to 16 MiB, or says why it cannot. */
export async function readDocument(path: string): Promise<Document> {
  const saved = await readText(path).catch((error: NodeJS.ErrnoException) => {
    throw new UsageError(`Cannot read ${path}: ${CAUSES[error.code ?? ""] ?? error.message}.`);
  });
  const bom = saved.startsWith("\uFEFF") ? "\uFEFF" : "";
  // Mixed line ends could not be put back, so they stay in the text.
  const [first = "\n", ...others] = new Set(saved.match(/\r\n?|\n/g));
  const lineEnd = others.length === 0 ? first : "\n";
  return documentOf(saved.slice(bom.length).replaceAll(lineEnd, "\n"), { bom, lineEnd });
}

export function documentOf(text: string, layout: Layout): Document {
  return { text, layout, asSaved: (changed) => layout.bom + changed.replaceAll("\n", layout.lineEnd) };
}

async function readText(path: string): Promise<string> {
  // `end` is inclusive: this reads one byte past the limit at most, even from a pipe.
  const bytes = await buffer(createReadStream(path, { end: MAX_BYTES }));
  if (bytes.length > MAX_BYTES) throw new Error("it is over the limit of 16 MiB");
  if (bytes.includes(0)) throw new Error("it is not UTF-8 text");
  return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
}
