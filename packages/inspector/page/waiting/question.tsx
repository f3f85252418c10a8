import type { QuestionView } from "../../src/api.ts";
import type { Field, TypedField } from "../../src/forms/field.ts";
import { Fields } from "../forms/fields.tsx";
import { Decision } from "../guard/decision.tsx";
import { Form, Sources } from "../parts.tsx";
import { type Action, nameOf } from "../requests.ts";
import { Block, Text, Values } from "../show/text.tsx";
import { useDraft } from "../store.ts";

export interface FormProps<Item> {
  item: Item;
  action: Action;
  /** The name that what is typed is kept under. */
  draft: string;
}

const NO_REASON: TypedField = { kind: "text", text: "", optional: true };

function answering({ item, action }: FormProps<QuestionView>): (answer: { value: unknown } | { form: Field }) => void {
  return (answer) => action.send("answer", { ...nameOf(item.run), id: item.id, ...answer });
}

/** A button for each answer that can be listed, and a form for the others. */
export function QuestionForm(props: FormProps<QuestionView>) {
  const { item, action, draft } = props;
  const [form = item.form, setForm] = useDraft<Field>(draft);
  const answer = answering(props);
  return (
    <Form onSubmit={() => form && answer({ form })}>
      <Block text={item.prompt} />
      <Values values={item.facts} />
      {item.clears.map(({ outcome, node, sources }) => (
        <p key={outcome}>
          The outcome <code>{outcome}</code> lets <code>{node}</code> run. <Sources sources={sources} />
        </p>
      ))}
      {form && <Fields name="Answer" field={form} onChange={setForm} problem={action.problem} />}
      <div class="actions">
        {form && (
          <Decision kind="primary" off={action.busy}>
            Send answer
          </Decision>
        )}
        {item.choices.map(({ label, value }, index) => (
          <Decision
            key={index}
            kind={value === true ? "primary" : "plain"}
            off={action.busy}
            onClick={() => answer({ value })}
          >
            <Text>{label}</Text>
          </Decision>
        ))}
      </div>
    </Form>
  );
}

/** It has no button that submits, so that Enter in a field approves nothing. */
export function ApprovalForm(props: FormProps<QuestionView> & { approval: NonNullable<QuestionView["approval"]> }) {
  const { item, action, draft, approval } = props;
  const [form = item.form, setForm] = useDraft<Field>(draft);
  const [reason = NO_REASON, setReason] = useDraft<TypedField>(`${draft} reason`);
  const answer = answering(props);
  const approve = (button: HTMLButtonElement): unknown =>
    button.form?.reportValidity() && answer(form ? { form } : { value: true });
  const deny = (): void => answer({ value: reason.text ? { approved: false, reason: reason.text } : false });
  return (
    <Form>
      <p>
        The agent asks to call{" "}
        <code class="chip">
          <Text>{approval.tool}</Text>
        </code>
        <span class="muted risk">Risk: {approval.risk}</span>
      </p>
      <Values values={approval.args} />
      {approval.note && (
        <div class="warning">
          <Block text={approval.note} />
        </div>
      )}
      {form && <h3>You may change</h3>}
      {form && <Fields name="Arguments" field={form} onChange={setForm} problem={action.problem} />}
      <Fields
        name="Reason, if you deny it"
        field={reason}
        onChange={(next) => setReason(next as TypedField)}
        problem={undefined}
      />
      <div class="actions">
        <Decision kind="primary" off={action.busy} onClick={approve}>
          Approve
        </Decision>
        <Decision off={action.busy} onClick={deny}>
          Deny
        </Decision>
      </div>
    </Form>
  );
}
