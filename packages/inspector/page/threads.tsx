import type { Page, RunSummary } from "pactgraph";
import { useState } from "preact/hooks";
import type { StepView, ThreadView, TurnView } from "../src/api.ts";
import { time, tokens } from "./format.ts";
import { Alert, Pager, RunLink, Search, Status, ThreadLink, useCursors } from "./parts.tsx";
import { usePlace } from "./place.ts";
import { useResource } from "./requests.ts";
import { ModelCalls } from "./run/model.tsx";
import { Waits } from "./run/waits.tsx";
import { Live, Messages } from "./show/conversation.tsx";
import { Text, Values } from "./show/text.tsx";
import { Cards } from "./waiting/cards.tsx";

export function Threads() {
  const query = { search: usePlace().search, cursor: useCursors().at(-1) };
  const { data, problem } = useResource<Page<RunSummary>>("threads", query, { everyMs: 3000 });
  return (
    <div class="listing">
      <h1>Threads</h1>
      <div class="tools">
        <p class="muted">Conversations, by their latest turn.</p>
        <Pager next={data?.next} />
      </div>
      <Search label="Search threads" hint="Search by id" />
      <Alert problem={problem} />
      {data?.items.length === 0 && (
        <p class="panel empty">{data.next ? "These runs have no such thread. Older ones may." : "No threads."}</p>
      )}
      {data && data.items.length > 0 && (
        <table class="panel runs">
          <thead>
            <tr>
              <th>Thread</th>
              <th>Latest turn</th>
              <th>Graph</th>
              <th class="wide">Updated</th>
            </tr>
          </thead>
          <tbody>
            {data.items.map(({ thread = "", status, graph, updatedAt }) => (
              <tr key={thread}>
                <td>
                  <ThreadLink thread={thread} />
                </td>
                <td>
                  <Status status={status} />
                </td>
                <td>
                  <Text>{graph}</Text>
                </td>
                <td class="wide muted">{time(updatedAt)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}

export function Thread({ thread }: { thread: string }) {
  const cursor = useCursors().at(-1);
  const { data, problem } = useResource<ThreadView>("thread", { thread, cursor }, { everyMs: 400 });
  const lists = data?.turns.map(({ waiting }) => waiting) ?? [];
  const waiting = {
    items: lists.flatMap(({ items }) => items),
    omitted: lists.reduce((sum, one) => sum + one.omitted, 0),
  };
  return (
    <div class="listing">
      <div class="tools">
        <h1>
          <Text>{thread}</Text>
        </h1>
        <Pager next={data?.next} />
      </div>
      <div class="thread">
        <div class="turns">
          <Alert problem={problem} />
          {data?.earlier && (
            <section class="panel" aria-label="Deleted turns">
              <header class="muted">From turns that have been deleted</header>
              <Messages of={data.earlier} />
            </section>
          )}
          <Values values={data?.values} />
          {data?.turns.map((turn) => (
            <Turn key={`${turn.createdAt} ${turn.runId}`} turn={turn} />
          ))}
          {data?.turns.length === 0 && !data.earlier && <p class="panel empty">This thread has no turns.</p>}
        </div>
        {data && <Cards key={cursor} list={waiting} />}
      </div>
    </div>
  );
}

function Turn({ turn }: { turn: TurnView }) {
  return (
    <section class="panel turn" aria-label={`Turn ${turn.runId}`}>
      <header>
        <RunLink runId={turn.runId} />
        <span class="muted">{time(turn.createdAt)}</span>
        <Status status={turn.status} />
      </header>
      <Messages of={turn.conversation} quiet />
      <Live replies={turn.live} />
      <Alert problem={turn.error ?? turn.unserved} />
      <Waits run={turn} />
      {turn.calls.map((step) => (
        <Asked key={step.id} turn={turn} step={step} />
      ))}
    </section>
  );
}

function Asked({ turn, step }: { turn: TurnView; step: StepView }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        What the model was sent at step {step.id} <code>{step.node}</code>
        {step.usage && <span class="muted"> · {tokens(step.usage)}</span>}
      </summary>
      {isOpen && <ModelCalls run={turn} step={step.id} />}
    </details>
  );
}
