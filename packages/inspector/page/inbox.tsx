import type { InboxView } from "../src/api.ts";
import { Alert, Pager, useCursors } from "./parts.tsx";
import { useResource } from "./requests.ts";
import { Cards } from "./waiting/cards.tsx";

export function Inbox() {
  const cursor = useCursors().at(-1);
  const { data, problem } = useResource<InboxView>("inbox", { cursor }, { everyMs: 1000 });
  return (
    <div class="listing narrow">
      <h1>Inbox</h1>
      <div class="tools">
        <p class="muted">Open questions, and effects in doubt.</p>
        <Pager next={data?.next} />
      </div>
      {data && <Cards key={cursor} list={data} namesRun />}
      <Alert problem={problem} />
      {data?.unreadable.map(({ runId, code, message }) => (
        <Alert key={runId} problem={{ code, message: `The run ${runId} is left out. ${message}` }} />
      ))}
      {data?.items.length === 0 && data.unreadable.length === 0 && (
        <p class="panel empty">
          {data.next ? "These runs wait for nothing. Older ones may." : "Nothing is waiting for you."}
        </p>
      )}
    </div>
  );
}
