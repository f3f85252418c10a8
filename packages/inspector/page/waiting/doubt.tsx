import { useId } from "preact/hooks";
import type { DoubtView } from "../../src/api.ts";
import type { Field } from "../../src/forms/field.ts";
import { Fields } from "../forms/fields.tsx";
import { Decision } from "../guard/decision.tsx";
import { Alert, Fact, Form } from "../parts.tsx";
import { nameOf, useResource } from "../requests.ts";
import { Block, Values } from "../show/text.tsx";
import { useDraft } from "../store.ts";
import type { FormProps } from "./question.tsx";

const WAYS = [
  { name: "complete", title: "It happened", effect: "Record its result, and go on", button: "Record as complete" },
  { name: "retry", title: "It did not happen", effect: "Run the node again", button: "Retry the node" },
  { name: "fail", title: "Give it up", effect: "Fail the node", button: "Fail the node" },
] as const;

/** For an effect that has not started, there is nothing to find out. */
const HELD_WAYS = [
  { name: "complete", title: "Skip it", effect: "Give a result in its place, and go on", button: "Record as complete" },
  { name: "retry", title: "Run it", effect: "Its effect is real", button: "Run the node" },
  WAYS[2],
] as const;

function situationOf(item: DoubtView): string {
  if (item.hasFailed)
    return "This node has failed, or was given up. It has effects, so it runs again only if you say so.";
  if (item.isHeldBack && item.cause.code === "held_as_untrusted") {
    return "Untrusted content has reached this node, so it has not started. Read what it would run with before you decide.";
  }
  if (item.isHeldBack) {
    return "This run is a copy, and has not started this node. If the original runs it too, its effect happens twice.";
  }
  if (item.cause.code === "started_by_parent") {
    return "This run is a copy, and the original may have had this effect already. Find out before you run it here.";
  }
  return "This node's effect may or may not have happened. Find out which before you decide.";
}

interface Draft {
  way?: string;
  outcome?: string;
  writes?: Field;
}

/** Nothing is chosen in advance: a wrong choice repeats an effect, or loses one. */
export function DoubtForm({ item, action, draft: name }: FormProps<DoubtView>) {
  const [draft = {}, save] = useDraft<Draft>(name);
  const outcomeId = useId();
  const ways = item.isHeldBack ? HELD_WAYS : WAYS;
  const way = ways.find(({ name }) => name === draft.way);
  const completes = way?.name === "complete";
  const named = { ...nameOf(item.run), id: item.id };
  const blank = useResource<Field>("writes-form", completes && !draft.writes ? named : undefined);
  const form = draft.writes ?? blank.data;
  const resolve = (): void =>
    action.send("resolve", { ...named, action: way?.name, ...(completes && { outcome: draft.outcome, form }) });

  return (
    <Form onSubmit={resolve}>
      <p>{situationOf(item)}</p>
      {item.isHeldBack ? <Block text={item.cause.message} /> : <Evidence item={item} />}
      <fieldset class="ways" aria-label="What happened">
        {ways
          .filter(({ name }) => name !== "fail" || !item.hasFailed)
          .map((one) => (
            <label key={one.name}>
              <input type="radio" name="way" checked={one === way} onChange={() => save({ ...draft, way: one.name })} />
              <strong>{one.title}</strong>
              <span class="muted">{one.effect}</span>
            </label>
          ))}
      </fieldset>
      {completes && item.outcomes.length > 1 && (
        <div class="field">
          <label for={outcomeId}>Outcome</label>
          <select
            id={outcomeId}
            required
            onChange={({ currentTarget }) => save({ ...draft, outcome: currentTarget.value })}
          >
            <option value="">Choose…</option>
            {item.outcomes.map((outcome) => (
              <option key={outcome} selected={outcome === draft.outcome}>
                {outcome}
              </option>
            ))}
          </select>
        </div>
      )}
      {completes && form && (
        <Fields name="Writes" field={form} onChange={(writes) => save({ ...draft, writes })} problem={action.problem} />
      )}
      <Alert problem={blank.problem} />
      {way && (
        <div class="actions">
          <Decision kind={way.name === "fail" ? "danger" : "primary"} off={action.busy || (completes && !form)}>
            {way.button}
          </Decision>
        </div>
      )}
    </Form>
  );
}

function Evidence({ item: { cause, calls, idempotencyKey } }: { item: DoubtView }) {
  return (
    <>
      <dl class="table">
        <Fact name="Cause">
          <Block text={cause.message} />
        </Fact>
        {calls.map((call) => (
          <Fact key={call.idempotencyKey} name={`Call of ${call.capability}`}>
            Idempotency key <code>{call.idempotencyKey}</code>
            <Block text={call.args} mono />
          </Fact>
        ))}
        <Fact name={calls.length > 0 ? "The node's own key" : "Idempotency key"}>
          <code>{idempotencyKey}</code>
        </Fact>
      </dl>
      <Values values={cause.details} />
    </>
  );
}
