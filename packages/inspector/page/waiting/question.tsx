import type { QuestionView } from "../../src/api.ts";
import { Button, Form } from "../parts.tsx";
import type { Action } from "../requests.ts";
import { Field, type FieldSpec, readFields } from "./field.tsx";
import { labelOf, type Schema, split } from "./schema.ts";

const MOST_BUTTONS = 8;

/** A button for each answer that can be listed, and a form for the others. */
export function QuestionForm({ item, action }: { item: QuestionView; action: Action }) {
  const schema = (item.schema ?? {}) as Schema;
  const parts = split(schema);
  const { choices, rest } = parts.choices.length > MOST_BUTTONS ? { choices: [], rest: schema } : parts;
  const fields: FieldSpec[] = rest?.properties
    ? Object.entries(rest.properties).map(([name, property]) => ({
        name,
        schema: property,
        optional: !rest.required?.includes(name) || "default" in property,
      }))
    : [{ name: "Answer", schema: rest }];

  function answer(value: () => unknown): void {
    action.send("answer", () => ({ run: item.run.runId, id: item.id, value: value() }));
  }

  return (
    <Form
      onSubmit={(data) => answer(() => (rest?.properties ? readFields(fields, data) : readFields(fields, data).Answer))}
    >
      <p class="prose">{item.prompt}</p>
      {rest && fields.map((field) => <Field key={field.name} {...field} />)}
      <div class="actions">
        {rest && (
          <Button kind="primary" off={action.busy}>
            Send answer
          </Button>
        )}
        {choices.map((choice) => (
          <Button
            key={choice}
            kind={choice === true ? "primary" : "plain"}
            off={action.busy}
            onClick={() => answer(() => choice)}
          >
            {labelOf(choice)}
          </Button>
        ))}
      </div>
    </Form>
  );
}
