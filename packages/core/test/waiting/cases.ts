import type { Journal } from "pactgraph";
import { describe } from "vitest";
import { messageCases } from "./message-cases.ts";
import { raceCases } from "./race-cases.ts";
import { repeatCases } from "./repeat-cases.ts";
import { timeCases } from "./time-cases.ts";
import { undoCases } from "./undo-cases.ts";

/** What every journal must do for runs that wait. `open` gives an empty one. */
export function waitingCases(open: () => Journal) {
  describe("time", () => timeCases(open));
  describe("messages", () => messageCases(open));
  describe("races", () => raceCases(open));
  describe("undo", () => undoCases(open));
  describe("effects that are safe to repeat", () => repeatCases(open));
}
