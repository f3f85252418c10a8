import { useEffect, useRef, useState } from "preact/hooks";
import type { RunView, StepView } from "../../src/api.ts";
import { count, duration, time } from "../format.ts";
import { Alert, Button, Form } from "../parts.tsx";
import { link } from "../place.ts";
import { useResource } from "../requests.ts";

const WINDOW = 100;
const MOVES = new Map([
  ["ArrowUp", -1],
  ["ArrowDown", 1],
  ["PageUp", -WINDOW],
  ["PageDown", WINDOW],
  ["Home", -Infinity],
  ["End", Infinity],
]);

interface TimelineProps {
  run: RunView;
  /** The step that the reader chose. Until they do, the timeline follows the run. */
  chosen: number | undefined;
  selected: number | undefined;
}

/** A window of steps around the one in view. It is one tab stop, and the arrow keys move through it. */
export function Timeline({ run, chosen, selected }: TimelineProps) {
  const { runId, steps: last } = run;
  // The window stands still while it has the focus, so that the focused row does not slide out of it.
  const [focused, setFocused] = useState<number | undefined>(undefined);
  const anchor = Math.min(chosen ?? focused ?? last, last);
  const from = Math.max(0, (Math.floor(anchor / (WINDOW / 2)) - 1) * (WINDOW / 2));
  const query = { run: runId, from, count: WINDOW * 1.5 };
  const { data: steps = [], problem } = useResource<StepView[]>("steps", query, { version: run.length });

  const list = useRef<HTMLOListElement>(null);
  const wantsFocus = useRef(false);
  const isListed = steps.some(({ step }) => step === anchor);
  useEffect(() => {
    const frame = list.current;
    const row = frame?.querySelector<HTMLElement>("[tabindex='0']");
    if (!frame || !row || !isListed) return;
    if (wantsFocus.current) row.focus({ preventScroll: true });
    wantsFocus.current = false;
    // Unlike scrollIntoView, this leaves the page where it is.
    const { offsetTop, offsetHeight } = row.parentElement as HTMLElement;
    frame.scrollTop = Math.min(offsetTop, Math.max(frame.scrollTop, offsetTop + offsetHeight - frame.clientHeight));
  }, [anchor, isListed, steps[0]?.step]);

  function go(step: number): void {
    location.replace(link({ run: runId, step: Math.max(0, Math.min(last, step)) }));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const move = MOVES.get(event.key);
    if (move === undefined) return;
    event.preventDefault();
    wantsFocus.current = true;
    go(anchor + move);
  }

  return (
    <section class="panel timeline" aria-label="Timeline">
      <header>
        <h2>Timeline</h2>
        {chosen !== undefined && run.status === "running" && <a href={link({ run: runId })}>Follow</a>}
      </header>
      <Alert problem={problem} />
      <ol
        ref={list}
        onKeyDown={onKeyDown}
        onFocusIn={() => setFocused(anchor)}
        onFocusOut={() => setFocused(undefined)}
      >
        {steps.map((step) => (
          <li key={step.step}>
            <a
              href={link({ run: runId, step: step.step })}
              aria-current={step.step === selected && "step"}
              tabIndex={step.step === anchor ? 0 : -1}
            >
              <Row step={step} />
            </a>
            {step.remarks.map(({ tone, title }, index) => (
              <p key={index} class={`remark ${tone}`}>
                {title}
              </p>
            ))}
          </li>
        ))}
      </ol>
      {last >= WINDOW && (
        <Form onSubmit={(data) => go(Number(data.get("step")))}>
          <div class="pager">
            <Button off={anchor === 0} onClick={() => go(anchor - WINDOW)}>
              Earlier
            </Button>
            <input name="step" type="number" min={0} required aria-label="Go to step" placeholder="Go to step" />
            <Button off={anchor === last} onClick={() => go(anchor + WINDOW)}>
              Later
            </Button>
          </div>
        </Form>
      )}
    </section>
  );
}

function Row({ step: { step, type, node, outcome, to, usage, at, elapsedMs } }: { step: StepView }) {
  const route = `${type === "join" ? "joined, " : ""}${outcome}${to === undefined ? "" : ` → ${to}`}`;
  return (
    <>
      <span class="number">{step}</span>
      <strong>{type === "input" ? "Input" : node}</strong>
      <small title={time(at)}>{type !== "input" && duration(elapsedMs)}</small>
      <span class="route">{type === "input" ? "the run starts" : route}</span>
      <small>{usage && count(usage.inputTokens + usage.outputTokens, "token")}</small>
    </>
  );
}
