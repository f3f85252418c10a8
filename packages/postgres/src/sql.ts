// Pieces of SQL that many statements use.
//
// A statement runs under the application's `search_path`, so it names the schema of each table, function and type.
// Keywords such as `bigint`, `coalesce` and `extract`, and `unnest` of several lists, always mean PostgreSQL's own.

export const TEXT = "pg_catalog.text";
export const UUID = "pg_catalog.uuid";

/** When the statement began, by the database's clock. */
export const NOW = "pg_catalog.now()";
export const NOW_MS = `(extract(epoch FROM ${NOW}) * 1000)::bigint`;

/**
 * Evaluated by every write, so that its commit waits for the disk even where `synchronous_commit` is off.
 * Any other setting waits already, and is kept. The change ends with the statement's transaction.
 */
export const DURABLY = `pg_catalog.set_config('synchronous_commit',
  coalesce(nullif(pg_catalog.current_setting('synchronous_commit'), 'off'), 'on'), true)`;

/** When a lease that is taken now would end. The statement may have waited for a lock since it began. */
export function leaseEnd(ttlMs: number): string {
  return `pg_catalog.clock_timestamp() + interval '${ttlMs} milliseconds'`;
}

/** Columns for a SELECT. Statements give only text, which no parser of the application's can change. */
export function asText(...columns: string[]): string {
  return columns.map((column) => `${column}::${TEXT}`).join(", ");
}

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** Not in dollar quotes, which the name of a schema could close. */
export function quoteText(text: string): string {
  return `E'${text.replace(/['\\]/g, "$&$&")}'`;
}
