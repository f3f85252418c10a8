import type Database from "better-sqlite3";
import { PactError } from "pactgraph";

let driver: typeof Database | undefined;

/** better-sqlite3, which is optional: an install leaves it out where it has no binary and cannot compile one. */
export function loadDriver(): typeof Database {
  if (driver) return driver;
  try {
    // A CommonJS bundle has no `import.meta`.
    const require = process.getBuiltinModule("node:module").createRequire(import.meta.url ?? __filename);
    const Driver: typeof Database = require("better-sqlite3");
    // It looks for its binary only when it first opens something.
    new Driver(":memory:").close();
    driver = Driver;
    return driver;
  } catch (cause) {
    const remedy =
      "Run: npm install better-sqlite3@12 && npm rebuild better-sqlite3. " +
      "Where no binary can be downloaded, that takes Python, make and a C++ compiler. PostgreSQL needs none of them.";
    const problem = "SQLite needs better-sqlite3, which is not installed, or not built for this version of Node.";
    throw new PactError("peer_missing", `${problem} ${remedy}`, { cause });
  }
}
