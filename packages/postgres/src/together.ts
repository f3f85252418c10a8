// Lets the reads or the writes of many runs share a statement, and so a round trip and a commit.
import { setImmediate } from "node:timers/promises";
import { mayHaveCommitted } from "./failures.ts";
import { within } from "./statements.ts";

const MOST_SHARING = 512;
/** How long calls gather behind a statement that is under way. */
const MOST_WAIT_MS = 5;

/** Stores the items in one statement, and gives nothing for one that it has not stored. */
type Statement<Item, Result> = (items: readonly Item[], ifLocked: IfLocked) => Promise<(Result | undefined)[]>;

/** A shared statement must never wait for a row, or one run would hold up the others. */
export type IfLocked = "SKIP LOCKED" | "";

/**
 * Gathers the calls of one turn of the event loop, and those that come while the statement before is under way.
 * An item that a shared statement has not stored goes alone, as all do if it is refused, and so gets its own verdict.
 */
export function together<Item, Result>(
  statement: Statement<Item, Result>,
  mayShare: (item: Item, others: readonly Item[]) => boolean = () => true,
): (item: Item) => Promise<Result | undefined> {
  let open: { items: Item[]; results: Promise<(Result | undefined)[]> } | undefined;
  let underWay: Promise<unknown> | undefined;
  const alone = async (item: Item): Promise<Result | undefined> => (await statement([item], ""))[0];

  async function send(items: Item[]): Promise<(Result | undefined)[]> {
    if (underWay) await within(MOST_WAIT_MS, underWay).catch(() => {});
    await setImmediate();
    if (open?.items === items) open = undefined;
    const sending = items.length > 1 ? statement(items, "SKIP LOCKED").catch(unlessUnsure) : statement(items, "");
    underWay = sending;
    try {
      return await sending;
    } finally {
      if (underWay === sending) underWay = undefined;
    }
  }

  return async (item) => {
    if (!mayShare(item, open?.items ?? [])) return alone(item);
    if (open === undefined || open.items.length >= MOST_SHARING) {
      const items: Item[] = [];
      open = { items, results: send(items) };
    }
    const { items, results } = open;
    const index = items.push(item) - 1;
    return (await results)[index] ?? (items.length > 1 ? alone(item) : undefined);
  };
}

function unlessUnsure(error: unknown): [] {
  if (mayHaveCommitted(error)) throw error;
  return [];
}

/** By name: a column's type, and how to get its value from an item. */
export type Columns<Item> = Readonly<Record<string, [type: string, value: (item: Item) => unknown]>>;

/** The items as a table for a FROM clause, with a column `place` that counts from 1. It adds its own to `values`. */
export function tableOf<Item>(name: string, columns: Columns<Item>, items: readonly Item[], values: unknown[]): string {
  // Values stand in subqueries, or PostgreSQL would plan the statement anew for each null, and for each list's length.
  const [only, second] = items;
  // Most statements of a process that is not busy are for one item, and lists would take a good part of their time.
  if (only !== undefined && second === undefined) {
    const row = Object.values(columns).map(([type, value]) => `$${values.push(value(only))}::${type}`);
    return `(SELECT ${row}, 1 OFFSET 0) AS ${name} (${Object.keys(columns)}, place)`;
  }
  const lists = Object.values(columns).map(([type, value]) => `(SELECT $${values.push(items.map(value))}::${type}[])`);
  return `unnest(${lists}) WITH ORDINALITY AS ${name} (${Object.keys(columns)}, place)`;
}

/** The rows in the order of the items that they stand for. */
export function byPlace<Row extends { place: string }>(rows: readonly Row[]): (Row | undefined)[] {
  const placed: Row[] = [];
  for (const row of rows) placed[Number(row.place) - 1] = row;
  return placed;
}
