export type { PostgresPool } from "./database.ts";
export { type PostgresJournalOptions, postgresJournal, upgradePostgres } from "./journal.ts";
