import MiniSearch from "minisearch";
import { type Capability, defineTool } from "pactgraph";
import type { Passage, Retriever } from "pactgraph/nodes";
import { z } from "zod";
import type { TextFile } from "./folder.ts";

// A task is a sentence, and in a small folder its little words would otherwise match everything.
const STOP_WORDS = new Set("a an and are for in is it of on the to what when with".split(" "));

/** A full-text search of the files' paragraphs, ranked by BM25. */
export function searchTool(files: readonly TextFile[]): Capability<Retriever> {
  const paragraphs = files.flatMap(paragraphsOf);
  const index = new MiniSearch({
    fields: ["text", "source"],
    processTerm: (term) => !STOP_WORDS.has(term.toLowerCase()) && term.toLowerCase(),
  });
  index.addAll(paragraphs.map((paragraph, id) => ({ id, ...paragraph })));
  return defineTool({
    name: "search_text",
    description: "Finds the paragraphs of the folder's text files that best match some words.",
    effects: ["context-insertion"],
    input: z.object({ query: z.string(), limit: z.int().positive() }),
    call: ({ query, limit }): readonly Passage[] =>
      index
        .search(query, { prefix: (term) => term.length > 3 })
        .slice(0, limit)
        .map(({ id, score }) => ({ ...(paragraphs[id] as Passage), score })),
  });
}

function paragraphsOf({ path, text }: TextFile): Passage[] {
  return text
    .replace(/\r\n?/g, "\n")
    .split(/\n\s*\n/)
    .map((paragraph) => ({ source: path, text: paragraph.trim() }))
    .filter(({ text }) => text !== "");
}
