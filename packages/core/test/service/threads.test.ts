import { memoryJournal } from "pactgraph";
import { describe } from "vitest";
import { freshSqlite } from "./sqlite.ts";
import { threadsSuite } from "./threads.cases.ts";

describe("in memory", () => threadsSuite(memoryJournal));
describe("on SQLite", () => threadsSuite(freshSqlite));
