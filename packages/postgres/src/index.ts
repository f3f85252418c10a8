export type { PostgresPool } from "./database.ts";
export { type PostgresJournalOptions, postgresJournal } from "./journal.ts";
