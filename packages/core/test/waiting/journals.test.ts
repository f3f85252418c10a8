import { memoryJournal } from "pactgraph";
import { describe } from "vitest";
import { waitingCases } from "./cases.ts";
import { temporarySqlite } from "./parts.ts";

describe("in memory", () => waitingCases(memoryJournal));
describe("on SQLite", () => waitingCases(temporarySqlite));
