import type { Document } from "yaml";
import { readTextFile, unreadable } from "./files.ts";

/** Keys and list positions, or the same as text: `cases[0].case_id` and `cases.0.case_id` are one path. */
export type DataPath = string | readonly PropertyKey[];

/** A JSON or YAML file, with the means to point into it. */
export interface Located {
  data: unknown;
  /** With LF line ends and no BOM. */
  text: string;
  document: Document;
  /** The line, from 1, of the key or item at a path. Where the path leads nowhere, that of the last step it could take. */
  lineOf: (path: DataPath) => number;
}

/** Reads a JSON or YAML file; `-` is standard input. */
export async function readLocated(file: string): Promise<Located> {
  // YAML counts a lone CR as a line end, but the parser would keep it in a value.
  const text = (await readTextFile(file)).replace(/\r\n?/g, "\n");
  const { LineCounter, isAlias, isMap, isNode, isSeq, parseDocument } = await import("yaml");
  const lineCounter = new LineCounter();
  let document: Document;
  let data: unknown;
  try {
    document = parseDocument(text, { lineCounter, merge: true, logLevel: "error" });
    if (document.errors[0]) throw document.errors[0];
    data = document.toJS();
  } catch (cause) {
    // The lines after the first quote the file, at any length.
    throw unreadable(file, `is not JSON or YAML: ${(cause as Error).message.replace(/:?\n.*/s, "")}`, cause);
  }

  function lineOf(path: DataPath): number {
    let value: unknown = document.contents;
    let offset = document.contents?.range?.[0] ?? 0;
    for (const step of typeof path === "string" ? (path.match(/[^.[\]]+/g) ?? []) : path.map(String)) {
      if (isAlias(value)) value = value.resolve(document);
      const pair = isMap(value) ? value.items.find(({ key }) => String(key) === step) : undefined;
      const start = isSeq(value) ? value.items[Number(step)] : pair?.key;
      if (!isNode(start)) break;
      offset = start.range?.[0] ?? offset;
      value = pair ? pair.value : start;
    }
    return lineCounter.linePos(offset).line;
  }

  return { data, text, document, lineOf };
}
