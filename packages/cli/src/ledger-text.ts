// Writes what `normalizeLedger` decided back into the file's own text, so that comments and quoting survive.
import { isDeepStrictEqual } from "node:util";
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  Pair,
  parse,
  parseDocument,
  Scalar,
  visit,
  type YAMLMap,
} from "yaml";
import { YAML_OPTIONS } from "./locate.ts";
import type { Located } from "./located.ts";
import { safe } from "./terminal/text.ts";

type Entry = Readonly<Record<string, unknown>>;

const FIELDS = ["fulfillment_status", "unfulfilled_rationale"];
/** A value that is written out takes about a kilobyte. */
const MOST_VALUES = 200_000;

/** The text of `ledger` in the style of the file. Nothing, if no such text reads back as `ledger`. */
export function rewriteLedger({ text, data, size }: Located, ledger: unknown): string | undefined {
  if (isDeepStrictEqual(data, ledger) && isPrintable(text)) return text;
  if (isJson(text)) return JSON.stringify(ledger, null, 2);
  if (size > MOST_VALUES) return undefined;

  // Under the failsafe schema every scalar is text, so `007` and `1.10` are written as they were read.
  const document: Document = parseDocument(text, { ...YAML_OPTIONS, schema: "failsafe" });
  const [before, after] = [entriesIn(data), entriesIn(ledger)];
  const changed = [...after.keys()].filter((index) => after[index] !== before[index]);
  if (changed.length > 0) writeOutAliases(document);
  const entries = isMap(document.contents) ? document.contents.get("cases") : document.contents;
  for (const index of changed) {
    const entry = isSeq(entries) && entries.items[index];
    if (isMap(entry)) moveLists(entry, after[index] as Entry, !Array.isArray(data));
  }
  visit(document, {
    Scalar(_, scalar) {
      // The command spells out control characters, and only between double quotes does that mean the same.
      if (!isPrintable(String(scalar.value))) scalar.type = Scalar.QUOTE_DOUBLE;
    },
  });
  const rewritten = document.toString({ lineWidth: 0, flowCollectionPadding: false });
  return isDeepStrictEqual(parse(rewritten, YAML_OPTIONS), ledger) ? rewritten : undefined;
}

function isPrintable(text: string): boolean {
  return text.split("\n").every((line) => safe(line) === line);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function entriesIn(data: unknown): readonly unknown[] {
  const entries = Array.isArray(data) ? data : (data as Entry | null)?.cases;
  return Array.isArray(entries) ? entries : [];
}

/** A commitment that two concerns share may get a different status from each. */
function writeOutAliases(document: Document): void {
  const anchored = new Map<string, Node>();
  visit(document, {
    Alias(_, { source, comment = null, commentBefore = null }) {
      const copy = (anchored.get(source) as Node).clone() as Node;
      visit(copy, {
        Value: (_, part) => void Object.assign(part, { anchor: undefined, comment: null, commentBefore: null }),
      });
      return Object.assign(copy, { comment, commentBefore });
    },
    Value(_, node) {
      if (node.anchor) anchored.set(node.anchor, node);
      delete node.anchor;
    },
  });
  visit(document, {
    Map(_, map) {
      for (let merge = map.items.find(isMerge); merge; merge = map.items.find(isMerge)) {
        const sources = isSeq(merge.value) ? merge.value.items : [merge.value];
        map.items.splice(map.items.indexOf(merge), 1);
        for (const pair of sources.flatMap((source) => (isMap(source) ? source.items : []))) {
          if (isMerge(pair) || !map.has(String(pair.key))) map.items.push(pair);
        }
        keepComments(map, merge.key, merge.value);
      }
    },
  });
}

function isMerge({ key }: Pair): boolean {
  return isScalar(key) && key.source === "<<" && key.type === Scalar.PLAIN;
}

function moveLists(entry: YAMLMap, normalized: Entry, isCase: boolean): void {
  const listKey = isCase ? "expected_commitments" : "commitment_extracted";
  const commitments = entry.get(listKey);
  for (const field of FIELDS) {
    const list = pairIn(entry, isCase ? `expected_${field}` : field);
    if (!list) continue;
    entry.items.splice(entry.items.indexOf(list), 1);
    keepComments(pairIn(entry, listKey)?.key ?? entry, list.key, list.value);
    if (!isSeq(list.value) || !isSeq(commitments)) continue;
    for (const [index, item] of list.value.items.entries()) {
      const commitment = commitments.items[index];
      if (!isMap(commitment) || !isNode(item)) continue;
      const wanted = (normalized[listKey] as Entry[])[index]?.[field];
      const present = pairIn(commitment, field);
      if (wanted === undefined || (present && isDeepStrictEqual(contentOf(present.value), wanted))) {
        keepComments(commitment.items.at(-1)?.key, item);
        continue;
      }
      const key = new Scalar(field);
      keepComments(key, present?.key, present?.value);
      key.commentBefore = [key.commentBefore, item.commentBefore].filter(Boolean).join("\n");
      Object.assign(item, { commentBefore: null, spaceBefore: false });
      if (present) Object.assign(present, { key, value: item });
      else commitment.items.push(new Pair(key, item));
    }
  }
}

function pairIn(map: YAMLMap, name: string): Pair | undefined {
  return map.items.find(({ key }) => String(key) === name);
}

function contentOf(node: unknown): unknown {
  if (!isScalar(node)) return isNode(node) ? node.toJSON() : node;
  return node.type === Scalar.PLAIN && node.value === "" ? null : node.value;
}

/** Puts the comments of nodes that go away above one that stays. */
function keepComments(keeper: unknown, ...gone: unknown[]): void {
  const comments = gone.filter(isNode).flatMap(({ commentBefore, comment }) => [commentBefore, comment]);
  if (isNode(keeper)) keeper.commentBefore = [keeper.commentBefore, ...comments].filter(Boolean).join("\n");
}
