import { memoryJournal } from "pactgraph";
import { describe } from "vitest";
import { nearbyCases } from "./nearby.cases.ts";
import { freshSqlite } from "./sqlite.ts";

describe("in memory", () => nearbyCases(memoryJournal));
describe("on SQLite", () => nearbyCases(freshSqlite));
