// The small pieces that every view is made of.
import type { Origin, RunStatus } from "pactgraph";
import type { ComponentChildren, Ref } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Problem } from "../src/api.ts";
import { refusal } from "./guard/presses.ts";
import { adjust, link, usePlace } from "./place.ts";
import { outage } from "./requests.ts";
import { Text, Values } from "./show/text.tsx";
import { useStore } from "./store.ts";

/** The library's remedies name its own options, which the page does not have. */
const REMEDIES = new Map([
  ["graph_changed", "To accept the change, run pactgraph resume with --migrate."],
  ["run_busy", "If its owner is gone, run pactgraph resume with --take-over."],
]);

export function Alert({ problem }: { problem: Problem | undefined }) {
  if (problem === undefined) return null;
  return (
    <div class="alert" role="alert">
      <code>{problem.code}</code>
      <p>
        <Text>{[problem.message, REMEDIES.get(problem.code) ?? []].flat().join("\n")}</Text>
      </p>
      <Values values={problem.details} />
    </div>
  );
}

export function Status({ status }: { status: RunStatus }) {
  const shown = useStore(outage) && status !== "completed" ? "unknown" : status;
  return <span class={`status ${shown}`}>{shown}</span>;
}

export function OriginTag({ origin }: { origin: Origin }) {
  return (
    <span class={`origin ${origin}`} title="Origin">
      {origin}
    </span>
  );
}

export function Sources({ sources }: { sources: readonly string[] | undefined }) {
  if (!sources?.length) return null;
  return (
    <span class="origin untrusted">
      <Text>{`untrusted: ${sources.join(", ")}`}</Text>
    </span>
  );
}

/** Nothing if it has no value. */
export function Fact({ name, children }: { name: string; children: ComponentChildren }) {
  if (children === undefined || children === false || children === "") return null;
  return (
    <div>
      <dt>
        <Text>{name}</Text>
      </dt>
      <dd>{typeof children === "string" ? <Text>{children}</Text> : children}</dd>
    </div>
  );
}

export function RunLink({ runId }: { runId: string }) {
  return (
    <a href={link({ run: runId })}>
      <Text>{runId}</Text>
    </a>
  );
}

export function ThreadLink({ thread }: { thread: string }) {
  return (
    <a href={link({ thread })}>
      <Text>{thread}</Text>
    </a>
  );
}

export interface ButtonProps {
  children: ComponentChildren;
  kind?: "primary" | "danger" | "plain";
  /** Unlike `disabled`, this leaves the focus where it is. */
  off?: boolean;
  label?: string;
  /** Without it, the button submits its form. */
  onClick?: (button: HTMLButtonElement) => void;
}

/** What a `Decision` adds to a button. */
interface Guard {
  button: Ref<HTMLButtonElement>;
  /** Why it is not armed yet. */
  wait: string | undefined;
  admits(click: MouseEvent): boolean;
}

export function Button(props: ButtonProps & { guard?: Guard }) {
  const { children, kind = "plain", off = false, label, onClick, guard } = props;
  return (
    <button
      ref={guard?.button ?? null}
      type={onClick ? "button" : "submit"}
      class={kind}
      aria-disabled={off || guard?.wait !== undefined}
      data-wait={off ? undefined : guard?.wait}
      aria-label={label}
      // Enter in a field also comes here, as a click on the button that submits.
      onClick={(event) =>
        off || guard?.admits(event) === false ? event.preventDefault() : onClick?.(event.currentTarget)
      }
    >
      {children}
    </button>
  );
}

/** Says why a press did nothing. A dialog has its own, since the page behind one is hidden from a screen reader. */
export function Refusal() {
  const words = useStore(refusal);
  if (words === undefined) return null;
  return (
    <p class="toast" role="alert">
      {words}
    </p>
  );
}

export function Form({ onSubmit, children }: { onSubmit?: (data: FormData) => void; children: ComponentChildren }) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit?.(new FormData(event.currentTarget));
      }}
    >
      {children}
    </form>
  );
}

export function Dialog({ title, onClose, children }: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // The `close` event comes a frame after the focus has gone back, too late for a press that opens a dialog again.
  function close(): void {
    dialog.current?.close();
    onClose();
  }
  return (
    <dialog class="panel" ref={dialog} onCancel={close} aria-label={title}>
      <header>
        <h2>{title}</h2>
        <Button onClick={close}>Close</Button>
      </header>
      {children}
      <Refusal />
    </dialog>
  );
}

export function Search({ label, hint }: { label: string; hint: string }) {
  const { search = "" } = usePlace();
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={hint}
      value={search}
      onInput={({ currentTarget }) => adjust({ search: currentTarget.value || undefined, pages: undefined })}
    />
  );
}

/** The cursors of the pages up to the present one. */
export function useCursors(): string[] {
  return usePlace().pages?.split(",") ?? [];
}

export function Pager({ next }: { next: string | undefined }) {
  const [place, cursors] = [usePlace(), useCursors()];
  if (cursors.length === 0 && next === undefined) return null;
  const turnTo = (pages: unknown[]): void => location.assign(link({ ...place, pages: pages.join(",") || undefined }));
  return (
    <nav class="pager" aria-label="Pages">
      <Button off={cursors.length === 0} onClick={() => turnTo(cursors.slice(0, -1))}>
        Newer
      </Button>
      <span>Page {cursors.length + 1}</span>
      <Button off={next === undefined} onClick={() => turnTo([...cursors, next])}>
        Older
      </Button>
    </nav>
  );
}
