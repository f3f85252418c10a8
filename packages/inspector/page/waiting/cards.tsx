// The questions and doubts that wait for a person. A card never leaves or changes places unless that person says so.
import { useRef, useState } from "preact/hooks";
import type { Fate, WaitingList, WaitingView } from "../../src/api.ts";
import { time } from "../format.ts";
import { Alert, Button, RunLink, ThreadLink } from "../parts.tsx";
import { nameOf, useAction, useResource } from "../requests.ts";
import { Text, visible } from "../show/text.tsx";
import { DoubtForm } from "./doubt.tsx";
import { ApprovalForm, QuestionForm } from "./question.tsx";

function keyOf({ run, id }: WaitingView): string {
  return `${id} ${run.createdAt} ${run.runId}`;
}

export function Cards({ list, namesRun = false }: { list: WaitingList; namesRun?: boolean }) {
  const [seen] = useState(() => new Map<string, WaitingView>());
  const [, redraw] = useState(0);
  const frame = useRef<HTMLDivElement>(null);
  // A new card joins at the end.
  for (const item of list.items) seen.set(keyOf(item), item);
  const listed = new Set(list.items.map(keyOf));

  function clear(): void {
    for (const key of seen.keys()) if (!listed.has(key)) seen.delete(key);
    redraw(Math.random());
    frame.current?.focus({ preventScroll: true });
  }

  return (
    <div class="cards" ref={frame} tabIndex={-1}>
      {[...seen].map(([key, item]) => (
        <Card key={key} item={item} namesRun={namesRun} isListed={listed.has(key)} />
      ))}
      {list.omitted > 0 && <p class="muted">{list.omitted.toLocaleString()} more will show as these are settled.</p>}
      {seen.size > listed.size && <Button onClick={clear}>Clear settled cards</Button>}
    </div>
  );
}

function titleOf(item: WaitingView): string {
  if (item.kind === "in-doubt") return item.hasFailed ? "Failed" : item.isHeldBack ? "Held back" : "In doubt";
  return item.approval ? "Approval" : "Question";
}

function Card({ item, namesRun, isListed }: { item: WaitingView; namesRun: boolean; isListed: boolean }) {
  const { run, id, node, round } = item;
  const card = useRef<HTMLElement>(null);
  const [isSent, setSent] = useState(false);
  const action = useAction(() => {
    setSent(true);
    // Its controls are about to be disabled, which would drop the focus.
    if (card.current?.contains(document.activeElement)) card.current.focus({ preventScroll: true });
  });
  // A card can also drop out of a list by being pushed to its next page.
  const verdict = useRef<string | undefined>(undefined);
  const asks = verdict.current === undefined && (isSent || !isListed);
  const fate = useResource<Fate>("fate", asks ? { ...nameOf(run), id } : undefined, { everyMs: 2000 });
  verdict.current ??= fate.data?.settled;
  const settled = verdict.current ?? (isSent ? "Recorded" : undefined);

  const title = titleOf(item);
  const shared = { action, draft: `draft ${keyOf(item)}` };
  const dueAt = item.kind === "question" && item.dueAt;
  return (
    <article
      ref={card}
      tabIndex={-1}
      class={`panel card ${settled ? "settled" : item.kind}`}
      aria-label={visible(`${title}: ${node} in ${run.runId}`)}
    >
      <header>
        <h2>
          {title} <code>{node}</code> {round > 1 && <span class="count">new: visit {round}</span>}
        </h2>
        {namesRun && (
          <span class="muted">
            <RunLink runId={run.runId} /> · <Text>{run.graph}</Text>
            {run.thread !== undefined && (
              <>
                {" · thread "}
                <ThreadLink thread={run.thread} />
              </>
            )}
          </span>
        )}
      </header>
      <fieldset disabled={settled !== undefined}>
        {item.kind === "in-doubt" ? (
          <DoubtForm item={item} {...shared} />
        ) : item.approval ? (
          <ApprovalForm item={item} approval={item.approval} {...shared} />
        ) : (
          <QuestionForm item={item} {...shared} />
        )}
      </fieldset>
      <Alert problem={action.problem} />
      <footer aria-live="polite" title={settled && visible(settled)}>
        <Text>
          {settled ??
            (dueAt ? `Expires ${time(dueAt)}` : item.kind === "question" ? `Asked ${time(item.askedAt)}` : "Open")}
        </Text>
      </footer>
    </article>
  );
}
