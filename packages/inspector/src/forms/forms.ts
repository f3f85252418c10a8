// Each kind of decision as a form, and back. The run's own schemas make the fields, and judge what they hold.

import { isDeepStrictEqual } from "node:util";
import { type Entry, PactError, type Question, type StoredRun, toJsonSchema } from "pactgraph";
import { isPlainObject, validate } from "pactgraph/authoring";
import { nodeAt, type Schemas } from "pactgraph/explain";
import { callIn } from "../views/waiting.ts";
import type { Complaint, Field } from "./field.ts";
import { makeField, optional } from "./make.ts";
import { FormRefusal, readForm } from "./read.ts";

type Schema = ReturnType<Schemas["key"]>;

export function formOf(schema: Schema, present?: Entry): Field {
  return makeField(schema && toJsonSchema(schema), present);
}

/** What the node at a path would have written. */
export function writesForm({ plan }: StoredRun, path: string, schemas: Schemas): Field {
  const parts = (nodeAt(plan, path)?.writes ?? []).map((use) => {
    const field = formOf(schemas.key(use.key, path));
    return { name: use.key, field: use.optional ? optional(field, false) : field };
  });
  return { kind: "object", parts };
}

/** Throws `code`, with the fields that are wrong. */
export async function readValue(form: Field, schema: Schema, code: string): Promise<unknown> {
  const { value, complaints } = await readForm(form, schema);
  if (complaints.length > 0) throw new FormRefusal(code, complaints);
  return value;
}

/** The same for a form with one field for each key. */
export async function readKeys(
  form: Field,
  schemaOf: (key: string) => Schema,
  code: string,
): Promise<Record<string, unknown>> {
  if (form.kind !== "object") throw new PactError("request_invalid", "The form needs one field for each key.");
  const read = await Promise.all(
    form.parts.map(async ({ name, field }) => ({ name, ...(await readForm(field, schemaOf(name), [name])) })),
  );
  const complaints = read.flatMap((one) => one.complaints);
  if (complaints.length > 0) throw new FormRefusal(code, complaints);
  return Object.fromEntries(read.flatMap((one) => ("value" in one ? [[one.name, one.value]] : [])));
}

/** For an agent's approval the form holds arguments, and only those that the person changed are sent on. */
export async function readAnswer(run: StoredRun, question: Question, form: Field, schemas: Schemas): Promise<unknown> {
  const schema = schemas.answer(question.node);
  const call = callIn(run, question);
  if (call === undefined) return readValue(form, schema, "answer_invalid");
  const shown = isPlainObject(call.args) ? call.args : {};
  const given = Object.entries(await readKeys(form, () => undefined, "answer_invalid"));
  const edits = given.filter(([name, value]) => !isDeepStrictEqual(value, shown[name]));
  if (edits.length === 0) return true;
  // A tool takes its arguments as a model would write them, in JSON.
  const json = JSON.stringify(Object.fromEntries(edits), (_, part) => (typeof part === "bigint" ? String(part) : part));
  const answer = { approved: true, args: JSON.parse(json) };
  const { issues } = (schema && (await validate(schema, answer))) ?? {};
  if (issues)
    throw new FormRefusal(
      "answer_invalid",
      issues.flatMap(({ message }) => placesIn(message)),
    );
  return answer;
}

/** An agent words its complaints as one line: "at amount: too big; at to.0: too short". */
function placesIn(line: string): Complaint[] {
  return line.split(/; (?=at )/).map((part) => {
    const [, place, message = part] = /^at (.+?): (.*)$/s.exec(part) ?? [];
    return { path: place?.split(".") ?? [], message };
  });
}
