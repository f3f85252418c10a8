// Stored values, their changes and errors, as the page shows them.

import { isDeepStrictEqual } from "node:util";
import { type Entry, type KeyChange, PactError } from "pactgraph";
import { isPlainObject } from "pactgraph/authoring";
import type { ChangeView, NamedValue, Problem, Shown, ShownEntry } from "../api.ts";
import { FormRefusal } from "../forms/read.ts";
import { conversationOf, isConversation } from "./conversation.ts";
import { difference, rowOf } from "./difference.ts";
import { clip, LONGEST, linesOf, textOf, typeOf } from "./text.ts";

const CONTEXT = 400;

function show(value: unknown, from = 0, length = LONGEST, whole = textOf(value)): Shown {
  const part = whole.slice(from, from + length);
  const text = `${from > 0 ? "…" : ""}${part}${from + length < whole.length ? "…" : ""}`;
  return { type: typeOf(value), text, omitted: whole.length - part.length };
}

/** Each field by itself, so that a long one cannot hide the next. Anything but an object stands under `name`. */
export function showFields(value: unknown, name: string, length: number = LONGEST): NamedValue[] {
  if (value === undefined) return [];
  const fields = isPlainObject(value) ? Object.entries(value) : [[name, value] as const];
  return fields.map(([key, part]) => ({ key, ...show(part, 0, length) }));
}

function showPart(key: string, entry: Entry, from = 0, whole = textOf(entry.value)): ShownEntry {
  const { value, origin, writer, sources } = entry;
  return { key, origin, writer, sources, ...show(value, from, LONGEST, whole) };
}

export function showEntry(key: string, entry: Entry): ShownEntry {
  return {
    ...showPart(key, entry),
    conversation: isConversation(entry.value) ? conversationOf(entry.value) : undefined,
  };
}

export function showChange({ key, before: old, after, isUpdate }: KeyChange): ChangeView {
  const before = isUpdate ? undefined : old;
  const appended = appendedTo(before ? before.value : [], after.value);
  if (before === undefined) {
    const shown = showPart(key, after);
    const cut = shown.omitted > 0 ? [rowOf("skipped", `${shown.omitted.toLocaleString("en")} more characters`)] : [];
    return { before, after: shown, isUpdate, isSame: false, rows: [rowOf("added", shown.text), ...cut], appended };
  }
  // Text stands bare only beside text. Beside anything else it needs its quotes.
  const lined = typeof before.value === "string" && typeof after.value === "string" ? String : linesOf;
  const rows = difference(lined(before.value), lined(after.value));
  const [oldText, newText] = [textOf(before.value), textOf(after.value)];
  const from = firstDifference(oldText, newText);
  const isSame = isDeepStrictEqual(before.value, after.value);
  return {
    before: showPart(key, before, from, oldText),
    after: showPart(key, after, from, newText),
    isUpdate,
    isSame,
    rows,
    appended,
  };
}

function appendedTo(before: unknown, after: unknown): ChangeView["appended"] {
  if (!Array.isArray(before) || !isConversation(after) || after.length <= before.length) return undefined;
  return isDeepStrictEqual(before, after.slice(0, before.length)) ? conversationOf(after, before.length) : undefined;
}

function firstDifference(one: string, other: string): number {
  if (Math.max(one.length, other.length) <= LONGEST) return 0;
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return Math.max(0, length - CONTEXT);
}

export function showError({ code, message, details }: { code: string; message: string; details?: unknown }): Problem {
  return { code, message: clip(message), ...(details !== undefined && { details: showFields(details, "details") }) };
}

export function problemOf(error: unknown): Problem {
  if (error instanceof FormRefusal) return { ...showError(error), complaints: error.complaints };
  return error instanceof PactError ? showError(error) : { code: "request_failed", message: String(error) };
}
