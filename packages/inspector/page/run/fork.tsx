import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { StateView } from "../../src/api.ts";
import { Alert, Button, Form } from "../parts.tsx";
import { link } from "../place.ts";
import { useAction, useResource } from "../requests.ts";
import { Field, readFields } from "../waiting/field.tsx";

export function ForkDialog({ runId, step, onClose }: { runId: string; step: number; onClose: () => void }) {
  const { data: state, problem } = useResource<StateView>("state", { run: runId, step });
  const [edited, setEdited] = useState<readonly string[]>([]);
  const action = useAction((copy) => location.assign(link({ run: copy })));
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const fields = edited.map((name) => ({ name, initial: state?.entries.find(({ key }) => key === name)?.json }));
  const toggle = (key: string): void =>
    setEdited(edited.includes(key) ? edited.filter((other) => other !== key) : [...edited, key]);

  return (
    <dialog class="panel" ref={dialog} onClose={onClose} aria-label={`Fork after step ${step}`}>
      <header>
        <h2>Fork after step {step}</h2>
      </header>
      <Form onSubmit={(data) => action.send("fork", () => ({ run: runId, step, edits: readFields(fields, data) }))}>
        <p>
          A copy of <code>{runId}</code> goes on from here, and the original stays as it is. An effect that the original
          started later waits for your decision before it runs again.
        </p>
        <fieldset class="keys">
          <legend>Keys to edit</legend>
          {state?.editable.map((key) => (
            <label key={key}>
              <input type="checkbox" checked={edited.includes(key)} onChange={() => toggle(key)} />
              <code>{key}</code>
            </label>
          ))}
        </fieldset>
        {fields.map((field) => (
          <Field key={field.name} {...field} />
        ))}
        <Alert problem={action.problem ?? problem} />
        <div class="actions">
          <Button onClick={() => dialog.current?.close()}>Cancel</Button>
          <Button kind="primary" off={action.busy}>
            Fork and run
          </Button>
        </div>
      </Form>
    </dialog>
  );
}
