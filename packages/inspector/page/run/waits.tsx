// What a run waits for besides people: its turn, times and messages.
import { useEffect, useId, useState } from "preact/hooks";
import type { PendingView, RunView } from "../../src/api.ts";
import type { Field } from "../../src/forms/field.ts";
import { duration, time } from "../format.ts";
import { Fields } from "../forms/fields.tsx";
import { Decision } from "../guard/decision.tsx";
import { Alert, Dialog, Form } from "../parts.tsx";
import { nameOf, useAction, useResource } from "../requests.ts";
import { Text, visible } from "../show/text.tsx";
import { useDraft } from "../store.ts";

/** The time from now to a moment, or since it. */
export function Relative({ to, word }: { to: number; word: (span: string, isPast: boolean) => string }) {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  return <>{word(duration(Math.abs(to - now)), to <= now)}</>;
}

function describe({ kind, topic, dueAt }: PendingView): string {
  if (kind === "timer") return "sleeps until";
  if (kind === "topic") return `waits for a message on “${topic}”${dueAt ? " until" : ""}`;
  return `Queued for a worker${dueAt ? ", from" : ""}`;
}

export function Waits({ run: { pending } }: { run: Pick<RunView, "pending"> }) {
  if (pending.length === 0) return null;
  return (
    <ul class="waits" aria-label="Waits">
      {pending.map((wait) => (
        <li key={wait.node}>
          <code>{wait.node}</code> <Text>{describe(wait)}</Text>{" "}
          {wait.dueAt && (
            <>
              <time dateTime={wait.dueAt}>{time(wait.dueAt)}</time>{" "}
              <span class="muted">
                <Relative
                  to={Date.parse(wait.dueAt)}
                  word={(span, isPast) => (isPast ? `(due for ${span})` : `(in ${span})`)}
                />
              </span>
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

export function MessageDialog({ run, onClose }: { run: RunView; onClose(): void }) {
  const [topic = "", setTopic] = useState(run.pending.find(({ topic }) => topic)?.topic ?? run.topics[0]);
  const id = useId();
  return (
    <Dialog title="Send a message" onClose={onClose}>
      <div class="body field">
        <label for={id}>Topic</label>
        <select id={id} onChange={({ currentTarget }) => setTopic(run.topics[currentTarget.selectedIndex])}>
          {run.topics.map((one) => (
            <option key={one} selected={one === topic}>
              {visible(one)}
            </option>
          ))}
        </select>
      </div>
      <MessageForm key={topic} run={run} topic={topic} onSent={onClose} />
    </Dialog>
  );
}

function MessageForm({ run, topic, onSent }: { run: RunView; topic: string; onSent(): void }) {
  const named = { ...nameOf(run), topic };
  const blank = useResource<Field>("message-form", named);
  const [form = blank.data, setForm] = useDraft<Field>(`message ${JSON.stringify(named)}`);
  // Sent again after a lost reply, it is still one message.
  const [id] = useState(() => crypto.randomUUID());
  const action = useAction(() => {
    setForm(undefined);
    onSent();
  });
  return (
    <Form onSubmit={() => action.send("send", { ...named, id, form })}>
      {form && <Fields name="Payload" field={form} onChange={setForm} problem={action.problem} />}
      <Alert problem={action.problem ?? blank.problem} />
      <div class="actions">
        <Decision kind="primary" off={action.busy || !form}>
          Send
        </Decision>
      </div>
    </Form>
  );
}
