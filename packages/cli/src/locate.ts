import { constructFromEvents, parseEvents } from "js-yaml";
import { PactError } from "pactgraph";
import { unreadable } from "./files.ts";
import type { DataPath, Located } from "./located.ts";
import { Outline } from "./outline.ts";
import { schemaFor } from "./yaml-schema.ts";

/** Each value of a YAML text follows one of these marks, so their count bounds the parser's memory beforehand. */
const MARKS = /[-,:?[{]/g;
const MOST_MARKS = 1_250_000;
const MOST_VALUES = 3_000_000;
const MAX_DEPTH = 1000;

export function locate(file: string, text: string): Located {
  const size = text.length - text.replace(MARKS, "").length;
  if (size > MOST_MARKS) return { data: parseLarge(file, text), text, size, lineOf: () => 1 };
  try {
    const events = parseEvents(text, { maxDepth: MAX_DEPTH });
    const outline = new Outline(text, events);
    if (!(outline.size <= MOST_VALUES)) throw tooLarge(file, "3,000,000 values once its aliases are written out");
    const options = { source: text, schema: schemaFor(events), maxTotalMergeKeys: MOST_VALUES };
    const [data = null, ...more] = constructFromEvents(events, options);
    if (more.length > 0) throw new SyntaxError("it holds more than one document");
    return { data, text, size: outline.size, lineOf: (path) => outline.lineOf(stepsOf(path)) };
  } catch (cause) {
    if (cause instanceof PactError) throw cause;
    // The lines after the first quote the file, at any length.
    throw unreadable(file, `is not JSON or YAML: ${(cause as Error).message.replace(/:?\n.*/s, "")}`, cause);
  }
}

function parseLarge(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw tooLarge(file, "1,250,000 values, which only JSON may, and it is not JSON", cause);
  }
}

function tooLarge(file: string, what: string, cause?: unknown): PactError {
  return new PactError("limit_exceeded", `The file ${JSON.stringify(file)} holds more than ${what}.`, { cause });
}

function stepsOf(path: DataPath): string[] {
  return typeof path === "string" ? (path.match(/[^.[\]]+/g) ?? []) : path.map(String);
}
