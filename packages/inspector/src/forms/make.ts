// Makes a form from a JSON Schema, filled in with a present value or the schema's defaults.

import { isDeepStrictEqual } from "node:util";
import type { JsonSchema } from "pactgraph";
import { inlineJsonRef, isPlainObject } from "pactgraph/authoring";
import { choicesIn, type ValueSchema } from "pactgraph/explain";
import { encodeValue } from "pactgraph/store";
import { exactJson, textOf } from "../show/text.ts";
import { escapeUnseen, hasUnseen } from "../show/unseen.ts";
import type { Choice, Field, Named } from "./field.ts";

export interface FormSchema extends ValueSchema {
  properties?: Record<string, FormSchema>;
  required?: string[];
  items?: FormSchema | FormSchema[];
  format?: string;
  pattern?: string;
  title?: string;
  description?: string;
  default?: unknown;
}

/** A value in a box, since `undefined` is a value too. */
type Present = { value: unknown } | undefined;

// Past these, JSON is easier to work with than controls, and a schema that refers to itself has to end somewhere.
const DEEPEST = 6;
const MOST_FIELDS = 400;
const MOST_ITEMS = 40;
const BIGINT = "^-?[0-9]+$";

export function labelOf(value: unknown): string {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  if (value === null) return "None";
  return typeof value === "string" && value.trim() !== "" ? value : JSON.stringify(value);
}

export function choiceOf(value: unknown): Choice {
  return { label: labelOf(value), value };
}

/** `root` is the document that the schema's references point into. */
export function makeField(whole: FormSchema = {}, held?: Present, root: FormSchema = whole): Field {
  const resolve = (schema: FormSchema): FormSchema => inlineJsonRef({ ...schema }, root as JsonSchema);
  let room = MOST_FIELDS;
  return fieldOf(whole, held, 0);

  function fieldOf(given: FormSchema, found: Present, depth: number): Field {
    const schema = resolve(given);
    const present = found ?? ("default" in schema ? { value: schema.default } : undefined);
    const { description } = schema;
    const field = depth > DEEPEST || room-- <= 0 ? raw(present) : unionOf(schema, present, depth);
    return { ...field, ...(typeof description === "string" && { description }) };
  }

  function unionOf(schema: FormSchema, present: Present, depth: number): Field {
    const { choices, others } = choicesIn({ anyOf: choicesIn(schema).members.map((one) => resolve(one)) });
    const open = others as FormSchema[];
    const listed = present ? choices.findIndex((choice) => isDeepStrictEqual(choice, present.value)) : -1;
    const fitting = present && listed < 0 ? open.findIndex((member) => fits(member, present.value)) : -1;
    if (present && listed < 0 && fitting < 0) return raw(present);

    const parts: Named[] = open.map((member, index) => ({
      name: nameOf(member),
      field: singleOf(member, index === fitting ? present : undefined, depth),
    }));
    if (choices.length > 0) {
      const chosen = choices.length === 1 ? 0 : listed;
      const name = choices.length > 2 ? "One of" : choices.map(labelOf).join(" or ");
      parts.push({ name, field: { kind: "choice", choices: choices.map(choiceOf), ...(chosen >= 0 && { chosen }) } });
    }
    if (parts.length < 2) return parts[0]?.field ?? raw(present);
    // A member's own controls start blank, so showing the only open one decides nothing.
    const first = open.length === 1 && open[0]?.type !== "array" ? 0 : -1;
    const chosen = listed >= 0 ? open.length : fitting >= 0 ? fitting : first;
    return { kind: "union", parts, ...(chosen >= 0 && { chosen }) };
  }

  function singleOf(schema: FormSchema, present: Present, depth: number): Field {
    const { type, properties, items = {} } = schema;
    const value = present?.value;
    const inner = (part: FormSchema, within?: Present): Field => fieldOf(part, within, depth + 1);
    if (type === "number" || type === "integer") {
      if (present && !Number.isFinite(value)) return raw(present);
      return { kind: type, text: Object.is(value, -0) ? "-0" : String(value ?? "") };
    }
    if (type === "string") return present ? ofValue(value, schema) : { kind: kindOfText(schema), text: "" };
    if (type === "array" && Array.isArray(items)) {
      const given = value as unknown[] | undefined;
      if (given && given.length !== items.length) return raw(present);
      const parts = items.map((item, at) => ({ name: `${at}`, field: inner(item, given && { value: given[at] }) }));
      return { kind: "tuple", parts };
    }
    if (Array.isArray(value) || type === "array") {
      const given = (value ?? []) as unknown[];
      if (given.length > MOST_ITEMS || (type === undefined && exactJson(value))) return raw(present);
      const item = items as FormSchema;
      return { kind: "list", blank: inner(item), items: given.map((one) => inner(item, { value: one })) };
    }
    if (properties || (isPlainObject(value) && exactJson(value) === undefined)) return objectOf(schema, value, depth);
    if (type !== undefined) return raw(present);
    if (present && typeof value !== "string") return ofValue(value, schema);
    const text = present ? ofValue(value, schema) : ({ kind: "text", text: "" } as const);
    if (text.kind !== "text") return text;
    const parts = [
      { name: "Text", field: text },
      { name: "JSON", field: raw(undefined) },
    ];
    return { kind: "union", parts, chosen: 0 };
  }

  function objectOf({ properties = {}, required = [] }: FormSchema, value: unknown, depth: number): Field {
    const given = isPlainObject(value) ? value : {};
    const parts = [...new Set([...Object.keys(properties), ...Object.keys(given)])].map((name) => {
      const schema = Object.hasOwn(properties, name) ? resolve(properties[name] as FormSchema) : {};
      const present = Object.hasOwn(given, name) ? { value: given[name] } : undefined;
      // A default must not slip into a present value that lacks the field.
      const { default: _, ...plain } = schema;
      const field = fieldOf(value === undefined ? schema : plain, present, depth + 1);
      const isFilled = present !== undefined || (value === undefined && "default" in schema);
      return { name, field: required.includes(name) ? field : optional(field, isFilled) };
    });
    return { kind: "object", parts };
  }
}

/** The form of a value that may be left out. */
export function optional(field: Field, isFilled: boolean): Field {
  if (field.kind === "union") {
    const chosen = isFilled ? field.chosen : field.parts.length;
    const parts = [...field.parts, { name: "Leave out", field: { kind: "absent" } } as const];
    return { ...field, parts, ...(chosen !== undefined && { chosen }) };
  }
  if (!["object", "tuple", "list", "kept"].includes(field.kind)) return { ...field, optional: true };
  return optional({ kind: "union", parts: [{ name: "Give", field }], chosen: 0 }, isFilled);
}

function kindOfText({ format, pattern }: FormSchema): "instant" | "day" | "bigint" | "text" {
  return format === "date-time" ? "instant" : format === "date" ? "day" : pattern === BIGINT ? "bigint" : "text";
}

function ofValue(value: unknown, schema: FormSchema): Field {
  if (typeof value === "bigint") return { kind: "bigint", text: String(value) };
  if (value instanceof Date && value.getUTCFullYear() > 0 && value.getUTCFullYear() < 10_000) {
    return { kind: "instant", text: value.toISOString().replace(/(\.000)?Z$/, "") };
  }
  // A text box would hide some characters, and change line ends.
  if (typeof value !== "string" || hasUnseen(value)) return raw({ value });
  const isDay = schema.format === "date" && /^\d{4}-\d\d-\d\d$/.test(value);
  return { kind: isDay ? "day" : "text", text: value, ...(value === "" && { empty: true }) };
}

/** JSON where that loses nothing. Otherwise the value can be kept, or replaced. */
function raw(present: Present): Field {
  const json = present ? exactJson(present.value, Infinity) : "";
  if (json !== undefined) return { kind: "json", text: escapeUnseen(json) };
  const kept: Field = { kind: "kept", text: textOf(present?.value), encoded: encodeValue(present?.value) };
  const parts = [
    { name: "Keep", field: kept },
    { name: "Replace", field: raw(undefined) },
  ];
  return { kind: "union", parts, chosen: 0 };
}

function fits(schema: FormSchema, value: unknown): boolean {
  const { type, properties = {}, required = [] } = schema;
  if (type === "string") {
    const kind = kindOfText(schema);
    return typeof value === "string" || kind === (value instanceof Date ? "instant" : typeof value);
  }
  if (type === "array") return Array.isArray(value);
  if (type !== "object") return type === undefined || typeof value === (type === "integer" ? "number" : type);
  if (!isPlainObject(value) || !required.every((name) => Object.hasOwn(value, name))) return false;
  return Object.entries(properties).every(([name, part]) => !("const" in part) || part.const === value[name]);
}

const TEXT_NAMES = { instant: "Time", day: "Date", bigint: "Whole number", text: "Text" };
const TYPE_NAMES = new Map(Object.entries({ number: "Number", integer: "Whole number", array: "List" }));

function nameOf(schema: FormSchema): string {
  const { title, type, properties = {} } = schema;
  const tag = Object.values(properties).find((part) => "const" in part);
  if (title ?? tag) return title ?? labelOf(tag?.const);
  if (type === "string") return TEXT_NAMES[kindOfText(schema)];
  return TYPE_NAMES.get(String(type)) ?? (Object.keys(properties).slice(0, 3).join(", ") || "Other");
}
