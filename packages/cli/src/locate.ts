import { PactError } from "pactgraph";
import { escapeInvisible } from "pactgraph/authoring";
import * as yaml from "yaml";
import { unreadable } from "./files.ts";

/** Keys and list positions, or the same as text: `cases[0].case_id` and `cases.0.case_id` are one path. */
export type DataPath = string | readonly PropertyKey[];

/** A JSON or YAML file, with the means to point into it. */
export interface Located {
  data: unknown;
  /** With LF line ends and no BOM. */
  text: string;
  /** About how many values it holds. */
  size: number;
  /** The line, from 1, of the key or item at a path. Where the path leads nowhere, that of the last step it could take. */
  lineOf: (path: DataPath) => number;
}

/** The parser's own check of repeated keys takes quadratic time, so `expandAliases` makes it. */
export const YAML_OPTIONS = { merge: true, uniqueKeys: false, prettyErrors: false, logLevel: "error" } as const;

/** The parser takes up to a kilobyte for each token. */
const MOST_TOKENS = 1_000_000;
const MOST_VALUES = 3_000_000;
/** A long text counts as one more value for each this many characters. */
const CHARACTERS_PER_VALUE = 64;
const QUOTED_CHARACTERS = 40;

export function locate(file: string, text: string): Located {
  if (hasTooManyTokens(text)) return { data: parseLarge(file, text), text, size: Infinity, lineOf: () => 1 };
  const lineCounter = new yaml.LineCounter();
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line || 1;
  function refuse(problem: string, offset: number | undefined): never {
    const line = lineAt(offset);
    const start = lineCounter.lineStarts[line - 1] ?? 0;
    // The parser's words seldom name the cause, such as a code fence, but the line shows it.
    const shown = escapeInvisible(JSON.stringify(text.slice(start, start + QUOTED_CHARACTERS).split("\n")[0]));
    throw unreadable(file, `is not JSON or YAML: ${problem}, in line ${line}: ${shown}`);
  }
  try {
    const document = yaml.parseDocument(text, { ...YAML_OPTIONS, lineCounter });
    const [error] = document.errors;
    if (error) refuse(error.code === "MULTIPLE_DOCS" ? "it holds more than one document" : error.message, error.pos[0]);
    const size = expandAliases(document, refuse);
    if (size > MOST_VALUES) throw tooLarge(file, "3,000,000 values once its aliases are written out");
    return { data: document.toJS(), text, size, lineOf: (path) => lineAt(offsetOf(document, path)) };
  } catch (cause) {
    throw cause instanceof PactError
      ? cause
      : unreadable(file, `is not JSON or YAML: ${(cause as Error).message}`, cause);
  }
}

function hasTooManyTokens(text: string): boolean {
  let tokens = 0;
  for (const _ of new yaml.Lexer().lex(text)) if (++tokens > MOST_TOKENS) return true;
  return false;
}

/**
 * Puts each anchor's node in the place of its aliases, and counts the values that the document then has.
 * The parser's own bound on aliases refuses a hundred harmless ones, yet lets a billion empty lists through.
 */
function expandAliases(
  document: yaml.Document,
  refuse: (problem: string, offset: number | undefined) => never,
): number {
  const anchored = new Map<string, { node: yaml.Node; size: number }>();
  let size = 0;
  function expand(node: unknown): unknown {
    if (yaml.isPair(node)) return Object.assign(node, { key: expand(node.key), value: expand(node.value) });
    if (yaml.isAlias(node)) {
      const source = anchored.get(node.source);
      if (!source?.size) refuse("an alias must come after its anchor's value", node.range?.[0]);
      size += source.size;
      return source.node;
    }
    if (!yaml.isNode(node)) return node;
    const before = size;
    size += 1 + (yaml.isScalar(node) ? Math.floor((node.source?.length ?? 0) / CHARACTERS_PER_VALUE) : 0);
    const source = { node, size: 0 };
    if (node.anchor) anchored.set(node.anchor, source);
    if (yaml.isCollection(node)) node.items = node.items.map(expand);
    const names = new Set<unknown>();
    for (const { key } of yaml.isMap(node) ? node.items : []) {
      if (!yaml.isScalar(key) || typeof key.value === "symbol") continue;
      if (names.has(String(key.value))) refuse("a key is repeated", key.range?.[0]);
      names.add(String(key.value));
    }
    source.size = size - before;
    return node;
  }
  expand(document.contents);
  return size;
}

/** Where the key or item at a path starts. Where the path leads nowhere, the last step that it could take. */
function offsetOf({ contents }: yaml.Document, path: DataPath): number | undefined {
  let [start, value]: unknown[] = [contents, contents];
  for (const step of typeof path === "string" ? (path.match(/[^.[\]]+/g) ?? []) : path.map(String)) {
    const pair = yaml.isMap(value)
      ? value.items.find(({ key }) => yaml.isScalar(key) && key.source === step)
      : undefined;
    const item = yaml.isSeq(value) ? value.items[Number(step)] : undefined;
    if (!pair && !item) break;
    [start, value] = pair ? [pair.key, pair.value] : [item, item];
  }
  return yaml.isNode(start) ? start.range?.[0] : undefined;
}

function parseLarge(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw tooLarge(file, "1,000,000 tokens of YAML. Save it as JSON, which may be longer", cause);
  }
}

function tooLarge(file: string, what: string, cause?: unknown): PactError {
  return new PactError("limit_exceeded", `The file ${JSON.stringify(file)} holds more than ${what}.`, { cause });
}
