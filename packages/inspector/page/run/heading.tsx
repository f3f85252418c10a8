// What is said of a run as a whole, and what can be done to it. Its height stays the same while the run goes on.
import { useState } from "preact/hooks";
import type { RunView } from "../../src/api.ts";
import { time, tokens } from "../format.ts";
import { Decision } from "../guard/decision.tsx";
import { Alert, Button, Dialog, Fact, Form, RunLink, Status, ThreadLink } from "../parts.tsx";
import { nameOf, useAction } from "../requests.ts";
import { Text } from "../show/text.tsx";
import { MessageDialog } from "./waits.tsx";

export function Heading({ run }: { run: RunView }) {
  const [dialog, setDialog] = useState<"cancel" | "send" | undefined>(undefined);
  const close = (): void => setDialog(undefined);
  const action = useAction(() => document.querySelector("main")?.focus({ preventScroll: true }));
  const { accepts, pending, waiting } = run;
  // No worker takes a run that has stopped, or a fork that has yet to be resumed.
  const isIdle = !accepts.includes("wake") || !run.hasWorker || (run.parent !== undefined && pending.length === 0);
  const canDecideAll = waiting.items.every(({ kind }) => accepts.includes(kind === "question" ? "answer" : "resolve"));
  const needsMore = waiting.items.length === 0 || !canDecideAll || pending.length > 0 || run.status === "interrupted";
  return (
    <header class="heading">
      <div class="title">
        <h1>
          <Text>{run.runId}</Text>
        </h1>
        <span role="status">
          <Status status={run.status} />
        </span>
        <div class="commands">
          {accepts.includes("resume") && isIdle && needsMore && (
            <Decision off={action.busy} onClick={() => action.send("resume", nameOf(run))}>
              Resume
            </Decision>
          )}
          {accepts.includes("send") && run.topics.length > 0 && (
            <Button onClick={() => setDialog("send")}>Send a message</Button>
          )}
          {accepts.includes("cancelForGood") && <Button onClick={() => setDialog("cancel")}>Cancel run</Button>}
        </div>
      </div>
      <dl class="facts changing">
        <Fact name={run.outcome === undefined ? "At" : "Outcome"}>{run.outcome ?? (run.at.join(", ") || "–")}</Fact>
        <Fact name="Steps">{run.steps.toLocaleString()}</Fact>
        <Fact name="Tokens">{tokens(run.usage)}</Fact>
      </dl>
      <dl class="facts">
        <Fact name="Graph">{run.graph}</Fact>
        <Fact name="Started">{time(run.createdAt)}</Fact>
        <Fact name="Thread">{run.thread !== undefined && <ThreadLink thread={run.thread} />}</Fact>
        <Fact name="Fork of">{run.parent !== undefined && <RunLink runId={run.parent} />}</Fact>
        {Object.entries(run.labels).map(([name, value]) => (
          <Fact key={name} name={name}>
            {value}
          </Fact>
        ))}
      </dl>
      <Alert problem={action.problem} />
      {dialog === "cancel" && <CancelDialog run={run} onClose={close} />}
      {dialog === "send" && <MessageDialog run={run} onClose={close} />}
    </header>
  );
}

function CancelDialog({ run, onClose }: { run: RunView; onClose(): void }) {
  const action = useAction(onClose);
  const cancel = (final: boolean): void => action.send("cancel", { ...nameOf(run), final });
  return (
    <Dialog title="Cancel this run" onClose={onClose}>
      <Form>
        <p>
          A run that is stopped can be resumed. Cancelling it for good withdraws its questions and timers, undoes the
          visits that have an undo, and cannot be taken back.
        </p>
        <Alert problem={action.problem} />
        <div class="actions">
          {run.accepts.includes("cancel") && (
            <Decision off={action.busy} onClick={() => cancel(false)}>
              Stop for now
            </Decision>
          )}
          <Decision kind="danger" off={action.busy} onClick={() => cancel(true)}>
            Cancel for good
          </Decision>
        </div>
      </Form>
    </Dialog>
  );
}
