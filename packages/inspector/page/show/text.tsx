// Stored text. All of it passes through here, so that no character can hide or reorder another.
import type { NamedValue } from "../../src/api.ts";
import { spell, UNSEEN } from "../../src/show/unseen.ts";
import { count } from "../format.ts";

const LONG = 1000;

export function Text({ children }: { children: string | undefined }) {
  const parts = (children ?? "").split(UNSEEN).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} class="unseen" title="A character that is otherwise invisible">
        {spell(part)}
      </span>
    ),
  );
  return <>{parts}</>;
}

/** The same where only a string will do, as in an option or a drawing. */
export function visible(text: string): string {
  return text.replace(UNSEEN, spell);
}

/** Text of any length. A long one scrolls, and says how long it is, since a scrollbar is easily missed. */
export function Block({ text, mono = false }: { text: string; mono?: boolean }) {
  const lines = text.split("\n").length;
  const isLong = text.length > LONG || lines > 14;
  return (
    <>
      <div class={`prose ${mono ? "mono" : ""} ${isLong ? "long" : ""}`} tabIndex={isLong ? 0 : undefined}>
        <Text>{text}</Text>
      </div>
      {isLong && <small class="muted">{`${count(text.length, "character")} in ${count(lines, "line")}`}</small>}
    </>
  );
}

export function Values({ values }: { values: readonly NamedValue[] | undefined }) {
  if (!values?.length) return null;
  return (
    <dl class="table values">
      {values.map(({ key, type, text, omitted }) => (
        <div key={key}>
          <dt>
            <Text>{key}</Text> <small>{type}</small>
          </dt>
          <dd>
            <Block text={text} mono />
            {omitted > 0 && <p class="muted">{count(omitted, "more character")} not shown.</p>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
