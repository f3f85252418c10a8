// Reads the value that a filled-in form stands for, and holds it to its schema.

import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { PactError } from "pactgraph";
import { isPlainObject, validate } from "pactgraph/authoring";
import { decodeValue } from "pactgraph/store";
import { z } from "zod";
import type { Complaint, Field, Path, TypedField } from "./field.ts";

const flags = { optional: z.boolean().optional(), chosen: z.int().optional() };
const parts = z.lazy(() => z.array(z.object({ name: z.string(), field: form })));
const typed = z.enum(["text", "number", "integer", "bigint", "instant", "day", "json"]);

/** A form as the page may send it. */
export const form: z.ZodType<Field> = z.discriminatedUnion("kind", [
  z.object({ ...flags, kind: typed, text: z.string(), empty: z.boolean().optional() }),
  z.object({ ...flags, kind: z.literal("choice"), choices: z.array(z.object({ value: z.unknown() })) }),
  z.object({ ...flags, kind: z.enum(["object", "tuple", "union"]), parts }),
  z.object({ kind: z.literal("list"), items: z.lazy(() => z.array(form)) }),
  z.object({ kind: z.literal("kept"), encoded: z.string() }),
  z.object({ kind: z.literal("absent") }),
]) as never;

/** Says which fields are wrong, so that the page can mark them. */
export class FormRefusal extends PactError {
  readonly complaints: Complaint[];

  constructor(code: string, complaints: Complaint[]) {
    super(code, "Nothing was recorded. Mend the marked fields, and send it again.");
    this.complaints = complaints;
  }
}

const ABSENT = Symbol("absent");
const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** The value, and what is wrong with it. It has no `value` if the form leaves it out. */
export async function readForm(
  field: Field,
  schema: Schema | undefined,
  at: Path = [],
): Promise<{ value?: unknown; complaints: Complaint[] }> {
  const complaints: Complaint[] = [];
  let value = read(field, at, complaints);
  if (value === ABSENT || complaints.length > 0) return { complaints };
  let issues = await issuesOf(schema, value);
  // JSON Schema describes a Date and a bigint as it does the text of one, so only the schema can tell which it wants.
  const worded = issues.reduce((whole, { path }) => asTextAt(whole, path), value);
  if (issues.length > 0) {
    const left = await issuesOf(schema, worded);
    if (left.length < issues.length) [value, issues] = [worded, left];
  }
  return { value, complaints: issues.map(({ path, message }) => ({ path: [...at, ...path], message })) };
}

async function issuesOf(schema: Schema | undefined, value: unknown): Promise<Complaint[]> {
  const { issues = [] } = (schema && (await validate(schema, value))) ?? {};
  return issues.map(({ path = [], message }) => ({
    path: Array.from(path, (step) => String(typeof step === "object" ? step.key : step)),
    message,
  }));
}

function asTextAt(value: unknown, [step, ...rest]: Path): unknown {
  if (step === undefined && value instanceof Date) return value.toJSON();
  if (step === undefined && typeof value === "bigint") return String(value);
  const inner = (name: string | number, part: unknown): unknown =>
    step === undefined || step === String(name) ? asTextAt(part, rest) : part;
  if (Array.isArray(value)) return value.map((item, index) => inner(index, item));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, inner(name, part)]));
}

function read(field: Field, path: Path, complaints: Complaint[]): unknown {
  const complain = (message: string): undefined => void complaints.push({ path, message });
  const within = (step: string | number, part: Field): unknown => read(part, [...path, step], complaints);
  switch (field.kind) {
    case "absent":
      return ABSENT;
    case "kept":
      return decodeValue(field.encoded);
    case "list":
      return field.items.map((item, index) => within(index, item));
    case "tuple":
      return field.parts.map((part, index) => within(index, part.field));
    case "object": {
      const entries = field.parts.map((part) => [part.name, within(part.name, part.field)]);
      return Object.fromEntries(entries.filter(([, value]) => value !== ABSENT));
    }
    case "union": {
      const member = field.parts[field.chosen ?? -1];
      return member ? read(member.field, path, complaints) : complain("Choose one.");
    }
    case "choice": {
      const choice = field.choices[field.chosen ?? -1];
      return choice ? choice.value : field.optional ? ABSENT : complain("Choose one.");
    }
    default:
      if (field.text === "" && field.empty) return "";
      if (field.text === "") return field.optional ? ABSENT : complain("This is blank. Fill it in.");
      try {
        return parse(field);
      } catch (error) {
        return complain((error as Error).message);
      }
  }
}

function parse({ kind, text }: TypedField): unknown {
  if (kind === "text" || kind === "day") return text;
  if (kind === "json") return parseJson(text);
  const plain = text.trim();
  if (kind === "number" || kind === "integer") return exactNumber(plain);
  if (kind === "bigint") {
    if (!/^-?\d+$/.test(plain)) throw new Error("This is not a whole number.");
    return String(BigInt(plain)) === plain ? BigInt(plain) : plain;
  }
  const time = new Date(`${plain}Z`);
  if (!time.toJSON()?.startsWith(plain)) throw new Error("This is not a time, such as 2030-01-31T09:30.");
  return time;
}

function exactNumber(text: string): number {
  if (!DECIMAL.test(text)) throw new Error("This is not a number.");
  const digits = (written: string): string => /[1-9](\d*[1-9])?/.exec(written.replace(/e.*|\./gi, ""))?.[0] ?? "";
  const number = Number(text);
  if (Number.isFinite(number) && digits(String(number)) === digits(text)) return number;
  throw new Error(`${text} cannot be stored exactly as a number. It would become ${number}.`);
}

function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw new Error(`This is not JSON: ${(cause as Error).message}`);
  }
  const outsideStrings = text.replace(/\\./g, "").replace(/"[^"]*"/g, "");
  for (const [number] of outsideStrings.matchAll(/-?\d[\d.e+-]*/gi)) exactNumber(number);
  return value;
}
