export { type SqliteJournal, sqliteJournal, upgradeSqlite } from "./journal.ts";
