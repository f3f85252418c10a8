// Writes what `normalizeLedger` decided back into the file's own text, so that comments and quoting survive.

import { isDeepStrictEqual } from "node:util";
import { parseJson } from "pactgraph/authoring";
import * as yaml from "yaml";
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
  if (parseJson(text)) return JSON.stringify(ledger, null, 2);
  if (size > MOST_VALUES) return undefined;

  // Under the failsafe schema every scalar is text, so `007` and `1.10` are written as they were read.
  const document: yaml.Document = yaml.parseDocument(text, { ...YAML_OPTIONS, schema: "failsafe" });
  const [before, after] = [entriesIn(data), entriesIn(ledger)];
  const changed = [...after.keys()].filter((index) => after[index] !== before[index]);
  if (changed.length > 0) writeOutAliases(document);
  const entries = yaml.isMap(document.contents) ? document.contents.get("cases") : document.contents;
  for (const index of changed) {
    const entry = yaml.isSeq(entries) && entries.items[index];
    if (yaml.isMap(entry)) moveLists(entry, after[index] as Entry, !Array.isArray(data));
  }
  yaml.visit(document, {
    Scalar(_, scalar) {
      // The command spells out control characters, and only between double quotes does that mean the same.
      if (!isPrintable(String(scalar.value))) scalar.type = yaml.Scalar.QUOTE_DOUBLE;
    },
  });
  const rewritten = document.toString({ lineWidth: 0, flowCollectionPadding: false });
  return isDeepStrictEqual(yaml.parse(rewritten, YAML_OPTIONS), ledger) ? rewritten : undefined;
}

function isPrintable(text: string): boolean {
  return text.split("\n").every((line) => safe(line) === line);
}

function entriesIn(data: unknown): readonly unknown[] {
  const entries = Array.isArray(data) ? data : (data as Entry | null)?.cases;
  return Array.isArray(entries) ? entries : [];
}

/** A commitment that two concerns share may get a different status from each. */
function writeOutAliases(document: yaml.Document): void {
  const anchored = new Map<string, yaml.Node>();
  yaml.visit(document, {
    Alias(_, { source, comment = null, commentBefore = null }) {
      const copy = (anchored.get(source) as yaml.Node).clone() as yaml.Node;
      yaml.visit(copy, {
        Value: (_, part) => void Object.assign(part, { anchor: undefined, comment: null, commentBefore: null }),
      });
      return Object.assign(copy, { comment, commentBefore });
    },
    Value(_, node) {
      if (node.anchor) anchored.set(node.anchor, node);
      delete node.anchor;
    },
  });
  yaml.visit(document, {
    Map(_, map) {
      for (let merge = map.items.find(isMerge); merge; merge = map.items.find(isMerge)) {
        const sources = yaml.isSeq(merge.value) ? merge.value.items : [merge.value];
        map.items.splice(map.items.indexOf(merge), 1);
        for (const pair of sources.flatMap((source) => (yaml.isMap(source) ? source.items : []))) {
          if (isMerge(pair) || !map.has(String(pair.key))) map.items.push(pair);
        }
        keepComments(map, merge.key, merge.value);
      }
    },
  });
}

function isMerge({ key }: yaml.Pair): boolean {
  return yaml.isScalar(key) && key.source === "<<" && key.type === yaml.Scalar.PLAIN;
}

function moveLists(entry: yaml.YAMLMap, normalized: Entry, isCase: boolean): void {
  const listKey = isCase ? "expected_commitments" : "commitment_extracted";
  const commitments = entry.get(listKey);
  for (const field of FIELDS) {
    const list = pairIn(entry, isCase ? `expected_${field}` : field);
    if (!list) continue;
    entry.items.splice(entry.items.indexOf(list), 1);
    keepComments(pairIn(entry, listKey)?.key ?? entry, list.key, list.value);
    if (!yaml.isSeq(list.value) || !yaml.isSeq(commitments)) continue;
    for (const [index, item] of list.value.items.entries()) {
      const commitment = commitments.items[index];
      if (!yaml.isMap(commitment) || !yaml.isNode(item)) continue;
      const wanted = (normalized[listKey] as Entry[])[index]?.[field];
      const present = pairIn(commitment, field);
      if (wanted === undefined || (present && isDeepStrictEqual(contentOf(present.value), wanted))) {
        keepComments(commitment.items.at(-1)?.key, item);
        continue;
      }
      const key = new yaml.Scalar(field);
      keepComments(key, present?.key, present?.value);
      key.commentBefore = [key.commentBefore, item.commentBefore].filter(Boolean).join("\n");
      Object.assign(item, { commentBefore: null, spaceBefore: false });
      if (present) Object.assign(present, { key, value: item });
      else commitment.items.push(new yaml.Pair(key, item));
    }
  }
}

function pairIn(map: yaml.YAMLMap, name: string): yaml.Pair | undefined {
  return map.items.find(({ key }) => String(key) === name);
}

function contentOf(node: unknown): unknown {
  if (!yaml.isScalar(node)) return yaml.isNode(node) ? node.toJSON() : node;
  return node.type === yaml.Scalar.PLAIN && node.value === "" ? null : node.value;
}

/** Puts the comments of nodes that go away above one that stays. */
function keepComments(keeper: unknown, ...gone: unknown[]): void {
  const comments = gone.filter(yaml.isNode).flatMap(({ commentBefore, comment }) => [commentBefore, comment]);
  if (yaml.isNode(keeper)) keeper.commentBefore = [keeper.commentBefore, ...comments].filter(Boolean).join("\n");
}
