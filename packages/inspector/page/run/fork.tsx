import { useEffect, useState } from "preact/hooks";
import type { Problem, RunView, StateView } from "../../src/api.ts";
import type { Field } from "../../src/forms/field.ts";
import { Fields } from "../forms/fields.tsx";
import { Decision } from "../guard/decision.tsx";
import { Alert, Dialog, Form } from "../parts.tsx";
import { link } from "../place.ts";
import { nameOf, useAction, useResource } from "../requests.ts";
import { Text } from "../show/text.tsx";
import { useDraft } from "../store.ts";

/** A key's form is there once it has been fetched. */
type Edit = { name: string; field?: Field };

export function ForkDialog({ run, step, onClose }: { run: RunView; step: number; onClose(): void }) {
  const named = { ...nameOf(run), step };
  const { data: state, problem } = useResource<StateView>("state", named);
  const [edits = [], setEdits] = useDraft<Edit[]>(`fork ${JSON.stringify(named)}`);
  // It is no part of the draft, so that each copy is made live on purpose.
  const [live, setLive] = useState(false);
  const action = useAction((copy) => {
    setEdits(undefined);
    location.assign(link({ run: copy }));
  });

  const missing = edits.find(({ field }) => field === undefined);
  const present = useResource<Field>("edit-form", missing && { ...named, key: missing.name });
  useEffect(() => {
    if (present.data)
      setEdits(edits.map((edit) => (edit === missing ? { ...edit, field: present.data as Field } : edit)));
  }, [present.data]);

  const has = (key: string): boolean => edits.some(({ name }) => name === key);
  const toggle = (key: string): void =>
    setEdits(has(key) ? edits.filter(({ name }) => name !== key) : [...edits, { name: key }]);
  const form = { kind: "object", parts: edits.flatMap(({ name, field }) => (field ? { name, field } : [])) } as const;
  const trouble: Problem | undefined = action.problem ?? present.problem ?? problem;

  return (
    <Dialog title={`Fork after step ${step}`} onClose={onClose}>
      <Form onSubmit={() => action.send("fork", { ...named, form, live })}>
        <p>
          A copy of{" "}
          <code>
            <Text>{run.runId}</Text>
          </code>{" "}
          goes on from here, and the original stays as it is. Each effect of the copy waits for your decision before it
          runs.
        </p>
        <label class="check">
          <input type="checkbox" checked={live} onChange={() => setLive(!live)} />
          Live: run effects without asking, except those that the original has started
        </label>
        <fieldset class="checks">
          <legend>Keys to edit</legend>
          {state?.editable.map((key) => (
            <label key={key} class="check">
              <input type="checkbox" checked={has(key)} onChange={() => toggle(key)} />
              <code>{key}</code>
            </label>
          ))}
        </fieldset>
        <Fields
          name="Edits"
          field={form}
          onChange={(next) => "parts" in next && setEdits([...next.parts, ...edits.filter(({ field }) => !field)])}
          problem={action.problem}
        />
        <Alert problem={trouble} />
        <div class="actions">
          <Decision kind="primary" off={action.busy || !(state ?? problem) || missing !== undefined}>
            Fork and run
          </Decision>
        </div>
      </Form>
    </Dialog>
  );
}
