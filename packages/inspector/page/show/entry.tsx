// A key's value, and a change to it.
import type { ComponentChildren } from "preact";
import type { ChangeView, DiffRow, ShownEntry } from "../../src/api.ts";
import { count } from "../format.ts";
import { OriginTag, Sources } from "../parts.tsx";
import { Messages } from "./conversation.tsx";
import { Text } from "./text.tsx";

export function Change({ before, after, isUpdate, isSame, rows, appended }: ChangeView) {
  const type = before && before.type !== after.type ? `${before.type} → ${after.type}` : after.type;
  const notes = [type, isUpdate && "to be folded at the join", isSame && "unchanged"];
  return (
    <Figure entry={after} before={before} note={notes.filter(Boolean).join(", ")}>
      {appended ? <Messages of={appended} /> : <Rows rows={rows} />}
    </Figure>
  );
}

export function Entry({ entry }: { entry: ShownEntry }) {
  const { conversation, text, type, omitted } = entry;
  return (
    <Figure entry={entry} note={type}>
      {conversation ? <Messages of={conversation} /> : <Rows rows={[{ kind: "same", parts: [{ text }] }]} plain />}
      {omitted > 0 && !conversation && <p class="muted">{count(omitted, "more character")} not shown.</p>}
    </Figure>
  );
}

interface FigureProps {
  entry: ShownEntry;
  before?: ShownEntry | undefined;
  note: string;
  children: ComponentChildren;
}

function Figure({ entry: { key, writer, origin, sources }, before, note, children }: FigureProps) {
  return (
    <figure class="change" aria-label={key}>
      <figcaption>
        <code>{key}</code>
        <span class="muted">{note}</span>
        {writer !== undefined && <span class="muted">from {writer}</span>}
        {before && before.origin !== origin && (
          <>
            <OriginTag origin={before.origin} />→
          </>
        )}
        <OriginTag origin={origin} />
        <Sources sources={sources} />
      </figcaption>
      {children}
    </figure>
  );
}

function Rows({ rows, plain = false }: { rows: readonly DiffRow[]; plain?: boolean }) {
  return (
    <div class={plain ? "rows plain" : "rows"}>
      {rows.map(({ kind, parts }, row) => {
        const Row = kind === "added" ? "ins" : kind === "removed" ? "del" : "div";
        return (
          <Row key={row} class={kind}>
            {parts.map(({ text, marked, skipped }, part) => {
              const Part = marked ? "mark" : skipped ? "i" : "span";
              return (
                <Part key={part}>
                  <Text>{text}</Text>
                </Part>
              );
            })}
          </Row>
        );
      })}
    </div>
  );
}
