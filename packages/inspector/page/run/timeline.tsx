import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RowWindow, RunView } from "../../src/api.ts";
import { count } from "../format.ts";
import { Alert, Button, Form } from "../parts.tsx";
import { adjust, link, place, usePlace } from "../place.ts";
import { nameOf, useResource } from "../requests.ts";
import { Text } from "../show/text.tsx";
import { Row } from "./row.tsx";
import { Relative } from "./waits.tsx";

const PAGE = 100;
const MOVES = new Map([
  ["ArrowUp", -1],
  ["ArrowDown", 1],
  ["PageUp", -PAGE],
  ["PageDown", PAGE],
  ["Home", -Infinity],
  ["End", Infinity],
]);
const EMPTY: RowWindow = { total: 0, from: 0, rows: [] };

function isAtEnd(frame: HTMLElement | null): boolean {
  return frame === null || frame.scrollHeight - frame.scrollTop - frame.clientHeight < 8;
}

/** A window of rows around the one in view. It is one tab stop, and the arrow keys move through it. */
export function Timeline({ run }: { run: RunView }) {
  const here = usePlace();
  const { step: chosen, filter, node } = here;
  const list = useRef<HTMLOListElement>(null);
  /** The row that the window stays at while the reader has scrolled up, or has the focus in it. */
  const [held, setHeld] = useState<string | undefined>(undefined);
  /** The place that keys have led to, while its row has yet to come. A ref, so that each press builds on the last. */
  const wish = useRef<number | undefined>(undefined);
  const [, redraw] = useState(0);

  const around = wish.current === undefined ? { at: chosen ?? held } : { index: wish.current };
  const freshness = { version: run.length, subject: filter ?? "" };
  const { data, problem } = useResource<RowWindow>("rows", { ...nameOf(run), filter, ...around }, freshness);
  const { total, from, rows } = data ?? EMPTY;
  const indexOf = (id: string | undefined): number => rows.findIndex((row) => row.id === id);
  const anchor = rows[indexOf(chosen ?? held)] ?? rows.at(-1);

  function move(by: number): void {
    const index = indexOf(place.value.step ?? held);
    const now = wish.current ?? from + (index < 0 ? rows.length - 1 : index);
    const target = Math.max(0, Math.min(total - 1, now + by));
    const row = rows[target - from];
    wish.current = row ? undefined : target;
    if (row) adjust({ step: row.id, node: undefined });
    else redraw(target + Math.random());
  }
  useLayoutEffect(() => void (wish.current !== undefined && rows[wish.current - from] && move(0)), [rows]);

  // Both are measured before the rows change.
  const hasFocus = list.current?.contains(document.activeElement) ?? false;
  const follows = chosen === undefined && held === undefined && isAtEnd(list.current);
  useLayoutEffect(() => {
    const frame = list.current as HTMLElement;
    if (follows) frame.scrollTop = frame.scrollHeight;
    if (hasFocus) frame.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
  });
  useLayoutEffect(() => {
    const frame = list.current as HTMLElement;
    const row = frame.querySelector("[tabindex='0']")?.parentElement;
    if (!row || anchor?.id !== chosen) return;
    // Unlike scrollIntoView, this leaves the page where it is.
    const { offsetTop, offsetHeight } = row;
    frame.scrollTop = Math.min(offsetTop, Math.max(frame.scrollTop, offsetTop + offsetHeight - frame.clientHeight));
  }, [chosen, anchor?.id === chosen, from]);

  function onKeyDown(event: KeyboardEvent): void {
    const by = MOVES.get(event.key);
    if (by === undefined) return;
    event.preventDefault();
    move(by);
  }

  function follow(): void {
    list.current?.scrollTo(0, list.current.scrollHeight);
    setHeld(undefined);
    adjust({ step: undefined, node: undefined });
  }

  const hold = (): void => setHeld(held ?? anchor?.id);
  return (
    <section class="panel timeline" aria-label="Timeline">
      <header>
        <h2>Timeline</h2>
        <input
          type="search"
          aria-label="Filter by path"
          placeholder="Filter by path"
          value={filter ?? ""}
          onInput={({ currentTarget }) => adjust({ filter: currentTarget.value || undefined })}
        />
        {(chosen ?? held) !== undefined && run.status === "running" && <Button onClick={follow}>Follow</Button>}
      </header>
      <Alert problem={problem} />
      <ol
        class="history"
        ref={list}
        onKeyDown={onKeyDown}
        onFocusIn={hold}
        onFocusOut={() => isAtEnd(list.current) && setHeld(undefined)}
        onScroll={() => (isAtEnd(list.current) && !hasFocus ? setHeld(undefined) : hold())}
      >
        {rows.map((row) => (
          <li key={row.id}>
            <a
              href={link({ ...here, step: row.id, node: undefined })}
              aria-current={row.id === (chosen ?? run.lastRow) && node === undefined && "step"}
              tabIndex={row === anchor ? 0 : -1}
            >
              <Row step={row} />
            </a>
            {row.remarks.map(({ tone, title }, index) => (
              <p key={index} class={`remark ${tone}`}>
                <Text>{title}</Text>
              </p>
            ))}
          </li>
        ))}
      </ol>
      {filter && data && <p class="muted">{count(total, "matching row")}</p>}
      <Running run={run} />
      {total > PAGE && (
        <Form
          onSubmit={(form) => adjust({ step: String(Math.min(Number(form.get("step")), run.steps)), node: undefined })}
        >
          <div class="pager">
            <Button onClick={() => move(-PAGE)}>Earlier</Button>
            <input name="step" type="number" min={0} required aria-label="Go to step" placeholder="Go to step" />
            <Button onClick={() => move(PAGE)}>Later</Button>
          </div>
        </Form>
      )}
    </section>
  );
}

function Running({ run: { running, status } }: { run: RunView }) {
  if (status !== "running") return null;
  return (
    <ul class="under-way" aria-label="Running">
      {running.map(({ node, since }) => (
        <li key={node}>
          <code>{node}</code> <Relative to={since} word={(span) => `running for ${span}`} />
        </li>
      ))}
    </ul>
  );
}
