// One value in a form. The browser keeps what is typed, so no update of the page can disturb it.
import { useId } from "preact/hooks";
import { labelOf, type Schema, split } from "./schema.ts";

export interface FieldSpec {
  name: string;
  /** With none, the person says whether the value is text or JSON. */
  schema?: Schema | undefined;
  optional?: boolean;
  /** As JSON. */
  initial?: string | undefined;
}

function controlOf({ schema = {} }: FieldSpec): "choice" | "text" | "number" | "any" {
  if (split(schema).rest === undefined) return "choice";
  if (schema.type === "string") return "text";
  return schema.type === "number" || schema.type === "integer" ? "number" : "any";
}

export function Field(spec: FieldSpec) {
  const { name, schema = {}, optional = false, initial } = spec;
  const control = controlOf(spec);
  const shared = { id: useId(), name: `value ${name}` };
  const value: unknown = initial && JSON.parse(initial);
  const isText =
    initial === undefined ? schema.type !== "array" && schema.type !== "object" : typeof value === "string";
  const text = isText ? String(value ?? "") : (initial ?? "");
  return (
    <div class="field">
      <label for={shared.id}>
        {name} {optional && <span class="muted">(optional)</span>}
      </label>
      {control === "choice" ? (
        <select {...shared} required={!optional}>
          <option value="">Choose…</option>
          {split(schema).choices.map((choice) => (
            <option key={choice} value={JSON.stringify(choice)}>
              {labelOf(choice)}
            </option>
          ))}
        </select>
      ) : control === "number" ? (
        <input {...shared} type="number" step="any" required={!optional} />
      ) : (
        <textarea {...shared} defaultValue={text} spellcheck={control === "text"} />
      )}
      {control === "any" && (
        <fieldset class="format" aria-label={`Format of ${name}`}>
          {["Text", "JSON"].map((format) => (
            <label key={format}>
              <input
                type="radio"
                name={`format ${name}`}
                value={format}
                defaultChecked={isText === (format === "Text")}
              />
              {format}
            </label>
          ))}
        </fieldset>
      )}
      {schema.description && <p class="muted">{schema.description}</p>}
    </div>
  );
}

/** What the fields hold, by name. An optional one that was left empty is left out. */
export function readFields(specs: readonly FieldSpec[], data: FormData): Record<string, unknown> {
  const entries = specs.flatMap((spec) => {
    const text = String(data.get(`value ${spec.name}`));
    if (text === "" && spec.optional) return [];
    const control = controlOf(spec);
    if (control === "number") return [[spec.name, Number(text)]];
    if (control === "text" || data.get(`format ${spec.name}`) === "Text") return [[spec.name, text]];
    try {
      return [[spec.name, JSON.parse(text)]];
    } catch (cause) {
      throw new SyntaxError(`${spec.name} is not JSON: ${(cause as Error).message}`);
    }
  });
  return Object.fromEntries(entries);
}
