// Refuses a journal that lacks a member. Types do not bind JavaScript, and a member that was first missed in the middle
// of a run could leave an effect with no record.
import type { Awaitable } from "../awaitable.ts";
import { PactError } from "../errors.ts";
import { list } from "../wording.ts";
import type { Journal, Lease } from "./journal.ts";
import { withJournal } from "./recorder.ts";
import type { TurnLease } from "./threads.ts";

/** What `typeof` gives for each member. The compiler holds such a table equal to its interface. */
type Members<Of> = {
  readonly [Name in keyof Of]-?: Of[Name] extends (...args: never) => unknown
    ? "function"
    : Of[Name] extends object
      ? Members<Of[Name]>
      : "boolean" | "number";
};
type Table = { readonly [name: string]: string | Table };

function methods<const Name extends string>(...names: Name[]): Record<Name, "function"> {
  return Object.fromEntries(names.map((name) => [name, "function"])) as Record<Name, "function">;
}

const JOURNAL: Members<Journal> = {
  durable: "boolean",
  ...methods("open", "now", "create", "acquire", "read", "summary", "list", "readSnapshot"),
  ...methods("delete", "prune", "erase"),
  mailbox: methods("post", "read"),
  notes: methods("put", "get", "list", "search", "delete"),
  threads: methods("read", "version", "delete"),
  queue: {
    ...methods("add", "addClaimed", "claim", "entry", "forgetGraph"),
    ...methods("register", "served", "unserved", "notify", "listen"),
  },
  events: methods("read"),
};
const LEASE: Members<Omit<Lease, "turn">> = {
  ttlMs: "number",
  writesBehind: "boolean",
  ...methods("append", "renew", "release", "delete", "saveSnapshot"),
};
const LEASE_OF_TURN: Members<{ turn: TurnLease }> = { turn: methods("begin", "stampOf") };

/**
 * Refuses anything but a whole journal. Every function of Pactgraph that takes a journal does this first.
 *
 * @example
 * checkJournal(myJournal());
 *
 * @throws `options_invalid`, which names each member that is missing.
 */
export function checkJournal(journal: Journal): void {
  refuseGaps("The journal", gapsIn(journal, JOURNAL));
}

/**
 * Checks and opens a journal, and then makes a call on it. An error that has no code becomes `journal_failed`.
 *
 * @example
 * const note = await withOpenJournal(journal, () => journal.notes.get(owner, name));
 *
 * @throws `options_invalid`, `upgrade_required`, `journal_failed`, or what the call throws.
 */
export function withOpenJournal<Result>(journal: Journal, call: () => Awaitable<Result>): Promise<Result> {
  return withJournal(async () => {
    checkJournal(journal);
    await journal.open();
    return call();
  });
}

export function checkLease(lease: Lease): void {
  refuseGaps("The journal's lease", gapsIn(lease, LEASE));
}

/** Asks for a lease. One that is refused is released, if it can be. */
export async function wholeLease(ask: () => Awaitable<Lease>, remedy?: string): Promise<Lease> {
  const lease = await withJournal(ask, remedy);
  try {
    checkLease(lease);
    return lease;
  } catch (refused) {
    await withJournal(() => lease.release()).catch(() => {});
    throw refused;
  }
}

/** For a run that has a thread. */
export function turnOfLease(lease: Lease): TurnLease {
  refuseGaps("The journal's lease", gapsIn(lease, LEASE_OF_TURN));
  return lease.turn as TurnLease;
}

function gapsIn(given: unknown, table: Table): string[] {
  const gaps: string[] = [];
  for (const name in table) {
    const wanted = table[name] as Table[string];
    const member = (given as Record<string, unknown> | undefined)?.[name];
    if (typeof member !== (typeof wanted === "string" ? wanted : "object")) gaps.push(name);
    else if (typeof wanted === "object") gaps.push(...gapsIn(member, wanted).map((inner) => `${name}.${inner}`));
  }
  return gaps;
}

function refuseGaps(subject: string, gaps: readonly string[]): void {
  if (gaps.length === 0) return;
  const remedy =
    "Use memoryJournal(), or one for a database, or give your own every member that pactgraph/store lists.";
  throw new PactError("options_invalid", `${subject} lacks ${list(gaps)}. ${remedy}`);
}
