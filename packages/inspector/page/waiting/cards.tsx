// The questions and doubts that wait for a person.
import { useRef, useState } from "preact/hooks";
import type { WaitingList, WaitingView } from "../../src/api.ts";
import { time } from "../format.ts";
import { Alert, Button } from "../parts.tsx";
import { link } from "../place.ts";
import { useAction } from "../requests.ts";
import { DoubtForm } from "./doubt.tsx";
import { QuestionForm } from "./question.tsx";

function keyOf({ run, id }: WaitingView): string {
  return `${id} ${run.runId}`;
}

/** A new card joins at the end. At the top, it could slide its own Yes under a pointer that was about to click. */
function useArrivalOrder(items: readonly WaitingView[]): WaitingView[] {
  const order = useRef<string[]>([]);
  const byKey = new Map(items.map((item) => [keyOf(item), item]));
  order.current = [...new Set([...order.current, ...byKey.keys()])].filter((key) => byKey.has(key));
  return order.current.map((key) => byKey.get(key) as WaitingView);
}

/** A settled card leaves at once, so the second half of a double click would decide the next one, unread. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}

export function Cards({ list, namesRun = false }: { list: WaitingList; namesRun?: boolean }) {
  // The card that a person is working on stays, with what they typed, even if it drops out of the list.
  const [held, setHeld] = useState<WaitingView | undefined>(undefined);
  const [decided, setDecided] = useState<WaitingView | undefined>(undefined);
  const notice = useRef<HTMLParagraphElement>(null);
  const gone = held && !list.items.some((item) => keyOf(item) === keyOf(held)) ? held : undefined;
  const items = useArrivalOrder(gone ? [...list.items, gone] : list.items);

  function leave(item: WaitingView | undefined): void {
    notice.current?.focus({ preventScroll: true });
    setHeld(undefined);
    setDecided(item);
  }

  return (
    <div class="cards" onClickCapture={ignoreSecondClick}>
      <p class="notice" role="status" tabIndex={-1} ref={notice}>
        {decided && `Your ${decided.kind === "question" ? "answer to" : "decision on"} ${decided.node} is recorded. `}
        {decided && namesRun && <a href={link({ run: decided.run.runId })}>Follow {decided.run.runId}</a>}
      </p>
      {items.map((item) => (
        <Card
          key={keyOf(item)}
          item={item}
          namesRun={namesRun}
          onTouch={() => setHeld(item)}
          onDone={() => leave(item)}
          onDismiss={item === gone ? () => leave(undefined) : undefined}
        />
      ))}
      {list.omitted > 0 && <p class="muted">{list.omitted.toLocaleString()} more will show as these are settled.</p>}
    </div>
  );
}

interface CardProps {
  item: WaitingView;
  namesRun: boolean;
  onTouch: () => void;
  onDone: () => void;
  /** Only for a card that is no longer in the list. */
  onDismiss: (() => void) | undefined;
}

function Card({ item, namesRun, onTouch, onDone, onDismiss }: CardProps) {
  const action = useAction(onDone);
  const title = item.kind === "question" ? "Question" : "In doubt";
  const { runId, graph, updatedAt } = item.run;
  return (
    <article class={`panel card ${item.kind}`} aria-label={`${title}: ${item.node} in ${runId}`} onFocusIn={onTouch}>
      <header>
        <h2>
          {title} <code>{item.node}</code>
        </h2>
        {namesRun && (
          <span class="muted">
            <a href={link({ run: runId })}>{runId}</a> · {graph} · {time(updatedAt)}
          </span>
        )}
      </header>
      {item.kind === "question" ? (
        <QuestionForm item={item} action={action} />
      ) : (
        <DoubtForm item={item} action={action} />
      )}
      <Alert problem={action.problem} />
      {onDismiss && !action.busy && (
        <div class="actions muted">
          This is no longer in the list. It may have been settled elsewhere.
          <Button onClick={onDismiss}>Dismiss</Button>
        </div>
      )}
    </article>
  );
}
