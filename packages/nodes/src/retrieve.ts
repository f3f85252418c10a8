import type { Boundary, Key, Node, Selector, State, Tool, Values } from "pactgraph";
import { DefiniteError, key } from "pactgraph";
import { checkSpec, type KeyHolding, rule } from "pactgraph/authoring";
import { clip } from "./clip.ts";
import { isObject, listProblem, shape } from "./shape.ts";
import { notAKey, refuseSpec } from "./spec.ts";
import { tool } from "./tool.ts";

/** A piece of text that a retriever found. */
export interface Passage {
  text: string;
  /** Where it is from, such as a path or an address. */
  source: string;
  /** Higher is better. */
  score?: number | undefined;
}

/** The tool that `retrieve` calls. */
export type Retriever = Tool<{ query: string; limit: number }, readonly Passage[]>;

/** What `retrieve` writes. */
export interface Retrieval {
  /** Best first. */
  passages: readonly Passage[];
  /** Each passage that was cut short, or left out with `keptBytes` 0. */
  trimmed: readonly { source: string; bytes: number; keptBytes: number }[];
}

/**
 * A key for `retrieve` to write.
 *
 * @example
 * const state = { question: key(z.string()), sources: retrievalKey() };
 * @throws `contract_invalid` for any option, such as `memoryClass`.
 */
export function retrievalKey(noOptions?: never): Key<Retrieval> {
  checkSpec("retrievalKey", noOptions, {});
  return key(
    shape<Retrieval>((value) =>
      isObject(value) && Array.isArray(value.trimmed)
        ? passagesProblem(value.passages)
        : "expected { passages, trimmed }",
    ),
  );
}

/**
 * A node that sends the text in `query` to a retriever, and writes the best passages that fit to `into`.
 *
 * @example
 * const find = retrieve(state, { retriever: search, query: "question", into: "sources", limit: 5 });
 * @throws `contract_invalid` for an unknown option, a key that is not in the state, or a bad limit.
 */
export function retrieve<S extends State, Q extends KeyHolding<S, string>, W extends KeyHolding<S, Retrieval>>(
  state: S,
  spec: Pick<Boundary<never, never, never>, "contract" | "retry" | "timeoutMs"> & {
    query: Q;
    into: W;
    retriever: Selector<Retriever>;
    /** The most passages to ask for and to keep. Default 8. */
    limit?: number;
    /** The most text to keep over all passages, in UTF-8. Default 16,384. */
    maxBytes?: number;
  },
): NoInfer<Node<Values<S, Q>, Values<S, W>, "done">> {
  const others = rule.known("query", "into", "retriever", "contract", "retry", "timeoutMs");
  checkSpec("A retrieve node", spec, { ...others, limit: rule.whole(1), maxBytes: rule.whole(1) });
  const { query, into, retriever, limit = 8, maxBytes = 16_384, ...boundary } = spec;
  refuseSpec("A retrieve node", [notAKey(state, "query", query), notAKey(state, "into", into)]);
  return tool<State, Parameters<Retriever>[0], readonly Passage[], string, string>(state, {
    ...boundary,
    reads: [query],
    writes: [into],
    capability: retriever,
    args: (values) => ({ query: values[query] as string, limit }),
    apply: (found, { exit }) => {
      const problem = passagesProblem(found);
      if (problem) throw new DefiniteError(`its retriever must return [{ text, source, score? }]: ${problem}`);
      return exit.done({ [into]: fit(ranked(found), limit, maxBytes) });
    },
  }) as Node<never, never, "done">;
}

function passagesProblem(passages: unknown): string | false | undefined {
  return listProblem(passages, "passage", ({ text, source, score }) => {
    if (typeof text !== "string") return "has no text";
    if (typeof source !== "string") return "has no source";
    return score !== undefined && !Number.isFinite(score) && "has a score that is not a finite number";
  });
}

/** Where a score is missing, the retriever's own order is the only ranking there is. */
function ranked(passages: readonly Passage[]): readonly Passage[] {
  if (passages.some(({ score }) => score === undefined)) return passages;
  return passages.toSorted((a, b) => Number(b.score) - Number(a.score));
}

function fit(found: readonly Passage[], limit: number, maxBytes: number): Retrieval {
  const passages: Passage[] = [];
  const trimmed: Retrieval["trimmed"][number][] = [];
  let room = maxBytes;
  for (const { text, source, score } of found) {
    const kept = passages.length < limit ? clip(text, room) : "";
    const [bytes, keptBytes] = [Buffer.byteLength(text), Buffer.byteLength(kept)];
    if (kept) passages.push({ text: kept, source, ...(score !== undefined && { score }) });
    if (keptBytes < bytes) trimmed.push({ source, bytes, keptBytes });
    // After a cut, the few bytes left over would hold only a scrap of a worse passage.
    room = keptBytes < bytes ? 0 : room - bytes;
  }
  return { passages, trimmed };
}
