export { type SqliteJournal, sqliteJournal } from "./journal.ts";
