// The small pieces that every view is made of.
import type { Origin, RunStatus } from "pactgraph";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Problem } from "../src/api.ts";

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
      <p>{[problem.message, REMEDIES.get(problem.code) ?? []].flat().join("\n")}</p>
    </div>
  );
}

export function Status({ status }: { status: RunStatus }) {
  return <span class={`status ${status}`}>{status}</span>;
}

export function OriginTag({ origin }: { origin: Origin }) {
  return (
    <span class={`origin ${origin}`} title="Origin">
      {origin}
    </span>
  );
}

/** Nothing if it has no value. */
export function Fact({ name, children }: { name: string; children: ComponentChildren }) {
  if (children === undefined || children === false || children === "") return null;
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

interface ButtonProps {
  children: ComponentChildren;
  kind?: "primary" | "danger" | "plain";
  /** Unlike `disabled`, this leaves the focus where it is. */
  off?: boolean;
  /** Without it, the button submits its form. */
  onClick?: () => void;
}

export function Button({ children, kind = "plain", off = false, onClick }: ButtonProps) {
  return (
    <button type={onClick ? "button" : "submit"} class={kind} aria-disabled={off} onClick={() => off || onClick?.()}>
      {children}
    </button>
  );
}

export function Form({ onSubmit, children }: { onSubmit: (data: FormData) => void; children: ComponentChildren }) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(new FormData(event.currentTarget));
      }}
    >
      {children}
    </form>
  );
}

type Cursors = [cursors: string[], setCursors: (cursors: string[]) => void];

/** The cursors of the pages up to the present one. They start over when the `listing` changes. */
export function useCursors(listing?: string): Cursors {
  const [state, setState] = useState({ listing, cursors: [] as string[] });
  return [state.listing === listing ? state.cursors : [], (cursors) => setState({ listing, cursors })];
}

export function Pager({ paging: [cursors, setCursors], next }: { paging: Cursors; next: string | undefined }) {
  if (cursors.length === 0 && next === undefined) return null;
  return (
    <nav class="pager" aria-label="Pages">
      <Button off={cursors.length === 0} onClick={() => setCursors(cursors.slice(0, -1))}>
        Newer
      </Button>
      <span>Page {cursors.length + 1}</span>
      <Button off={next === undefined || next === cursors.at(-1)} onClick={() => setCursors([...cursors, next ?? ""])}>
        Older
      </Button>
    </nav>
  );
}
