import { useMemo } from "preact/hooks";
import type { ShownEntry } from "../../src/api.ts";
import { count } from "../format.ts";
import { OriginTag } from "../parts.tsx";
import { difference, rowOf } from "./difference.ts";

interface ChangeProps {
  before?: ShownEntry | undefined;
  after: ShownEntry;
  isUpdate?: boolean;
  /** A value as it stands, and not a write. */
  plain?: boolean;
}

export function Change({ before, after, isUpdate = false, plain = false }: ChangeProps) {
  const rows = useMemo(
    () => (before ? difference(before.text, after.text) : [rowOf(plain ? "same" : "added", after.text)]),
    [before?.text, after.text, plain],
  );
  const type = before && before.type !== after.type ? `${before.type} → ${after.type}` : after.type;
  const notes = [
    type,
    isUpdate && "to be folded at the join",
    before?.text === after.text && !after.omitted && "unchanged",
  ];
  return (
    <figure class="change" aria-label={after.key}>
      <figcaption>
        <code>{after.key}</code>
        <span class="muted">{notes.filter(Boolean).join(", ")}</span>
        {after.writer !== undefined && <span class="muted">from {after.writer}</span>}
        {before && before.origin !== after.origin && (
          <>
            <OriginTag origin={before.origin} />→
          </>
        )}
        <OriginTag origin={after.origin} />
      </figcaption>
      <div class={plain ? "rows plain" : "rows"}>
        {rows.map(({ kind, parts }, row) => {
          const Tag = kind === "added" ? "ins" : kind === "removed" ? "del" : "div";
          return (
            <Tag key={row} class={kind}>
              {parts.map(({ text, marked }, part) => (marked ? <mark key={part}>{text}</mark> : text))}
            </Tag>
          );
        })}
      </div>
      {after.omitted > 0 && <p class="muted">{count(after.omitted, "more character")} not shown.</p>}
    </figure>
  );
}
