// The workers that are running in this process, to which a client with the same journal offers each new turn first.
import type { Journal } from "../../journal/journal.ts";
import type { OfferedTurn } from "./begin-turn.ts";

/** Gives nothing if the worker has no room for the turn, or lacks its graph. Otherwise it says whether it has stored it. */
export type Taker = (offered: OfferedTurn) => Promise<boolean> | undefined;

const takers = new WeakMap<Journal, Set<Taker>>();

/** Until the function that it returns is called. */
export function takeTurns(journal: Journal, taker: Taker): () => void {
  const nearby = takers.get(journal) ?? new Set();
  takers.set(journal, nearby.add(taker));
  return () => nearby.delete(taker);
}

/** Says whether a worker has stored the turn, and is driving it. */
export async function offerTurn(journal: Journal, offered: OfferedTurn): Promise<boolean> {
  for (const take of takers.get(journal) ?? []) {
    const taking = take(offered);
    if (taking) return taking;
  }
  return false;
}
