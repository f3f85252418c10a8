// What a failed statement means. Only its SQLSTATE decides, since a server may translate its messages and severities.
import { PactError } from "pactgraph";
import { journalErrors } from "pactgraph/store";

/** A serialization failure, and a deadlock. The statement was rolled back, and can be sent again at once. */
export const LOST_RACE = ["40001", "40P01"];
/** A wait for a lock, and a statement, that the server cut short. */
export const TIMED_OUT = ["55P03", "57014"];
/** A server that is full, or that is starting or stopping. It has refused the connection, so any call may wait a while. */
export const NO_CONNECTION_YET = ["53300", "57P03"];
export const UNIQUE_VIOLATION = ["23505"];
export const FOREIGN_KEY_VIOLATION = ["23503"];

// A SQLSTATE's first two characters are its class, which stands here for all of its members.
/** The server did nothing: it is full or out of disk, read-only or closed as in a failover, or starting or stopping. */
const REFUSED_FOR_NOW = ["53", "25006", "55000", "57P03", ...LOST_RACE, ...TIMED_OUT];
/** The session ended, perhaps after the commit: by the network or a pooler, by a shutdown, or by a fault of the disk. */
const CUT_OFF = ["08", "57", "58030", "40003"];
/** A missing table or column, and corrupt data or indexes. */
const DAMAGE = ["42P01", "42703", "XX001", "XX002"];

/** Whether the server's error, or ours that it caused, has one of these SQLSTATEs or classes. */
export function hasState(error: unknown, states: readonly string[]): boolean {
  const state = stateOf(error instanceof PactError ? error.cause : error);
  return states.some((wanted) => state?.startsWith(wanted));
}

/** What the journal throws for an error from the pool. */
export function failureOf(error: unknown): unknown {
  if (hasState(error, DAMAGE)) return journalErrors.unreadable(`${(error as Error).message}.`, error);
  // With no SQLSTATE, the server was not reached or did not answer. But a TypeError is a mistake, such as a bad URL.
  const mayPass = stateOf(error) ? hasState(error, [...REFUSED_FOR_NOW, ...CUT_OFF]) : !(error instanceof TypeError);
  // Node gives no message when each of a host's addresses has refused.
  const cause = error instanceof AggregateError ? error.errors[0] : error;
  return mayPass ? journalErrors.unavailable(cause, { isDiskFull: hasState(error, ["53100"]) }) : error;
}

/** Whether the statement that failed with this error may have committed all the same. */
export function mayHaveCommitted(error: unknown): error is PactError {
  if (!(error instanceof PactError && error.details?.transient)) return false;
  const { syscall } = error.cause as NodeJS.ErrnoException;
  return syscall !== "connect" && syscall !== "getaddrinfo" && !hasState(error, REFUSED_FOR_NOW);
}

/** Node's errors have a `code` too, but only the server's have a `severity`. */
function stateOf(error: unknown): string | undefined {
  const { code, severity } = Object(error) as { code?: string; severity?: string };
  return severity === undefined ? undefined : code;
}
