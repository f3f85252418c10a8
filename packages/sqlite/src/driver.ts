import type Database from "better-sqlite3";
import { PactError } from "pactgraph";
import { loadPeer } from "pactgraph/store";

const advice =
  "SQLite needs better-sqlite3, which is not installed, or not built for this version of Node. " +
  "Run: npm install better-sqlite3@12 && npm rebuild better-sqlite3. " +
  "Where no binary can be downloaded, that takes Python, make and a C++ compiler. PostgreSQL needs none of them.";

let driver: typeof Database | undefined;

/** An install leaves better-sqlite3 out where it has no binary and cannot compile one. No bundle can hold it. */
export function loadDriver(): typeof Database {
  if (driver) return driver;
  const Driver = loadPeer<typeof Database>("better-sqlite3", { from: import.meta.url, advice });
  try {
    // It looks for its binary only when it first opens something.
    new Driver(":memory:").close();
  } catch (cause) {
    throw new PactError("peer_missing", advice, { cause });
  }
  driver = Driver;
  return driver;
}
