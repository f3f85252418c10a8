export { type PostgresJournalOptions, postgresJournal, upgradePostgres } from "./journal.ts";
export type { PostgresPool } from "./statements.ts";
