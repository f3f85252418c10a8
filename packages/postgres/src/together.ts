// Lets the writes of many runs share a statement, and so a round trip and a commit.
import { setImmediate } from "node:timers/promises";
import { mayHaveCommitted } from "./failures.ts";

const MOST_SHARING = 128;
/** How long calls gather behind a statement that is under way. */
const MOST_WAIT_MS = 5;

/**
 * Gathers the calls of one turn of the event loop, and those that come while the statement before is under way.
 * `shared` must never wait for a lock, and gives nothing for an item that it has not stored. That one goes `alone`, as
 * all do if the statement is refused, and so gets its own verdict.
 */
export function together<Item, Result extends {}>(
  shared: (items: readonly Item[]) => Promise<readonly (Result | undefined)[]>,
  alone: (item: Item) => Promise<Result>,
): (item: Item) => Promise<Result> {
  let open: { items: Item[]; results: Promise<readonly (Result | undefined)[]> } | undefined;
  let underWay: Promise<unknown> | undefined;

  async function send(items: Item[]): Promise<readonly (Result | undefined)[]> {
    if (underWay) await settledWithin(MOST_WAIT_MS, underWay);
    await setImmediate();
    if (open?.items === items) open = undefined;
    const sending =
      items.length > 1 ? shared(items).catch(unlessUnsure) : alone(items[0] as Item).then((result) => [result]);
    underWay = sending;
    try {
      return await sending;
    } finally {
      if (underWay === sending) underWay = undefined;
    }
  }

  return async (item) => {
    if (open === undefined || open.items.length >= MOST_SHARING) {
      const items: Item[] = [];
      open = { items, results: send(items) };
    }
    const index = open.items.push(item) - 1;
    return (await open.results)[index] ?? alone(item);
  };
}

function unlessUnsure(error: unknown): [] {
  if (mayHaveCommitted(error)) throw error;
  return [];
}

function settledWithin(ms: number, work: Promise<unknown>): Promise<unknown> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    void work.then(resolve, resolve).then(() => clearTimeout(timer));
  });
}

/** By name: a column's type, and how to get its value from an item. */
export type Columns<Item> = Readonly<Record<string, [type: string, value: (item: Item) => unknown]>>;

/** The items as a table for a FROM clause, with a column `place` that counts from 1. It adds its own to `values`. */
export function tableOf<Item>(name: string, columns: Columns<Item>, items: readonly Item[], values: unknown[]): string {
  // The lists stand in subqueries, or PostgreSQL would plan the statement anew for the length of each.
  const lists = Object.values(columns).map(([type, value]) => `(SELECT $${values.push(items.map(value))}::${type}[])`);
  return `unnest(${lists}) WITH ORDINALITY AS ${name} (${Object.keys(columns)}, place)`;
}

/** The rows in the order of the items that they stand for. */
export function byPlace<Row extends { place: string }>(rows: readonly Row[]): (Row | undefined)[] {
  const placed: Row[] = [];
  for (const row of rows) placed[Number(row.place) - 1] = row;
  return Array.from(placed);
}
