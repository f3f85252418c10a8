import { useId, useState } from "preact/hooks";
import type { DoubtView } from "../../src/api.ts";
import { Button, Fact, Form } from "../parts.tsx";
import type { Action } from "../requests.ts";
import { Field, readFields } from "./field.tsx";

const WAYS = [
  { name: "complete", title: "It happened", effect: "Record its result, and go on", button: "Record as complete" },
  { name: "retry", title: "It did not happen", effect: "Run the node again", button: "Retry the node" },
  { name: "fail", title: "Give it up", effect: "Fail the node", button: "Fail the node" },
] as const;

/** Nothing is chosen in advance: a wrong choice repeats an effect, or loses one. */
export function DoubtForm({ item, action }: { item: DoubtView; action: Action }) {
  const [way, setWay] = useState<(typeof WAYS)[number] | undefined>(undefined);
  const outcomeId = useId();
  const completes = way?.name === "complete";
  const fields = item.writes.map(({ key, optional }) => ({ name: key, optional }));

  function resolve(data: FormData): void {
    action.send("resolve", () => ({
      run: item.run.runId,
      id: item.id,
      action: way?.name,
      ...(completes && { outcome: data.get("outcome") ?? undefined, writes: readFields(fields, data) }),
    }));
  }

  return (
    <Form onSubmit={resolve}>
      <p>This node's effect may or may not have happened. Find out which before you decide.</p>
      <dl class="table">
        <Fact name="Cause">{item.cause.message}</Fact>
        <Fact name="Idempotency key">
          <code>{item.idempotencyKey}</code>
        </Fact>
      </dl>
      <fieldset class="ways" aria-label="What happened">
        {WAYS.map((one) => (
          <label key={one.name}>
            <input type="radio" name="way" required checked={one === way} onChange={() => setWay(one)} />
            <strong>{one.title}</strong>
            <span class="muted">{one.effect}</span>
          </label>
        ))}
      </fieldset>
      {completes && item.outcomes.length > 1 && (
        <div class="field">
          <label for={outcomeId}>Outcome</label>
          <select id={outcomeId} name="outcome">
            {item.outcomes.map((outcome) => (
              <option key={outcome}>{outcome}</option>
            ))}
          </select>
        </div>
      )}
      {completes && fields.map((field) => <Field key={field.name} {...field} />)}
      {way && (
        <div class="actions">
          <Button kind={way.name === "fail" ? "danger" : "primary"} off={action.busy}>
            {way.button}
          </Button>
        </div>
      )}
    </Form>
  );
}
