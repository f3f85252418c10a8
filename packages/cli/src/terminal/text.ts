// Turns names and values into text that a terminal shows, and never obeys.
import { inspect } from "node:util";

const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const PREVIEW_LENGTH = 100;

function escaped(character: string): string {
  return character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** One line, with every control character spelled out as JSON spells it. */
export function safe(text: string): string {
  return text.replace(UNSAFE, escaped);
}

export function linesOf(text: string): string[] {
  return text.replaceAll("\t", "  ").split(/\r?\n/);
}

/** Sets foreign text off behind a bar, so that none of its lines can pass for one of the command's. */
export function quoted(text: string): string[] {
  return linesOf(text).map((line) => `  │ ${line}`);
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** A value on one line, cut short. */
export function preview(value: unknown): string {
  const options = { breakLength: Infinity, compact: true, maxStringLength: PREVIEW_LENGTH, maxArrayLength: 20 };
  const characters = [...inspect(value, { ...options, depth: 3 })];
  return characters.length > PREVIEW_LENGTH ? `${characters.slice(0, PREVIEW_LENGTH).join("")}…` : characters.join("");
}

/** A value in full, under its name. */
export function named(name: string, value: unknown): string[] {
  const whole = { depth: null, maxStringLength: null, maxArrayLength: null, breakLength: 100 };
  const text = typeof value === "string" && value !== "" ? value : inspect(value, whole);
  return text.includes("\n") ? [`${name}:`, ...quoted(text)] : [`${name}: ${text}`];
}

export function explained({ code, message }: { code: string; message: string }): string[] {
  const [first, ...rest] = linesOf(message.trimEnd());
  return [`${code}: ${first}`, ...rest.flatMap(quoted)];
}

export function table(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(safe));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] as number))
      .join("  ")
      .trimEnd(),
  );
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function time(epochMs: number): string {
  return new Date(epochMs).toISOString().replace(/\.\d+/, "");
}
