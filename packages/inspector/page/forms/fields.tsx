// The controls of a form that the server has made from a schema. They only hold what is typed; the server reads it.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Problem } from "../../src/api.ts";
import type { Complaint, Field, GroupField, ListField, TypedField, UnionField } from "../../src/forms/field.ts";
import { Button } from "../parts.tsx";
import { Block, Text, visible } from "../show/text.tsx";

interface FieldProps<Kind extends Field = Field> {
  name: string;
  field: Kind;
  /** With paths from this field on. */
  complaints: readonly Complaint[];
  onChange(field: Field): void;
}

const INPUTS = {
  number: { type: "text", inputMode: "decimal" },
  integer: { type: "text", inputMode: "numeric" },
  bigint: { type: "text", inputMode: "numeric" },
  instant: { type: "datetime-local", step: "any" },
  day: { type: "date" },
} as const;
const HINTS = new Map(
  Object.entries({ number: "number", integer: "whole number", bigint: "whole number", instant: "UTC", json: "JSON" }),
);

/** After a refusal, the first field that is wrong gets the focus. */
export function Fields({ problem, ...props }: Omit<FieldProps, "complaints"> & { problem: Problem | undefined }) {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => frame.current?.querySelector<HTMLElement>("[aria-invalid='true']")?.focus(), [problem]);
  return (
    <div ref={frame}>
      <Control {...props} complaints={problem?.complaints ?? []} bare />
    </div>
  );
}

/** `bare` leaves out the frame and the name of an object. */
function Control({ bare = false, ...props }: FieldProps & { bare?: boolean }) {
  const { name, field, complaints, onChange } = props;
  switch (field.kind) {
    case "absent":
      return null;
    case "kept":
      return (
        <Group {...props}>
          <Block text={field.text} mono />
        </Group>
      );
    case "object":
    case "tuple":
      return <Parts {...props} field={field} bare={bare} />;
    case "list":
      return <List {...props} field={field} />;
    case "union":
      return <Union {...props} field={field} />;
    case "choice":
      return (
        <Labelled name={name} field={field} complaints={complaints}>
          {(shared) => (
            <select
              {...shared}
              onChange={({ currentTarget }) => onChange({ ...field, chosen: currentTarget.selectedIndex - 1 })}
            >
              <option value="">{field.optional ? "Leave out" : "Choose…"}</option>
              {field.choices.map(({ label }, index) => (
                <option key={index} selected={index === field.chosen}>
                  {visible(label)}
                </option>
              ))}
            </select>
          )}
        </Labelled>
      );
    default:
      return <Typed {...props} field={field} />;
  }
}

type Shared = { id: string; "aria-invalid": boolean; "aria-describedby": string };

function Labelled(props: Omit<FieldProps, "onChange"> & { children: (shared: Shared) => ComponentChildren }) {
  const { name, field, complaints, children } = props;
  const id = useId();
  const hints = [HINTS.get(field.kind), field.optional && "optional"].filter(Boolean);
  return (
    <div class="field">
      <div>
        <label for={id}>
          <Text>{name}</Text>
        </label>{" "}
        <small class="muted">{hints.join(", ")}</small>
      </div>
      {children({ id, "aria-invalid": complaints.length > 0, "aria-describedby": `${id}-notes` })}
      <Notes id={`${id}-notes`} field={field} complaints={complaints} />
    </div>
  );
}

function Notes({ id, field, complaints }: { id?: string; field: Field; complaints: readonly Complaint[] }) {
  return (
    <div id={id} class="notes">
      {field.description && (
        <p class="muted">
          <Text>{field.description}</Text>
        </p>
      )}
      {complaints.map(({ path, message }, index) => (
        <p key={index} class="complaint">
          <Text>{path.length > 0 ? `At ${path.join(".")}: ${message}` : message}</Text>
        </p>
      ))}
    </div>
  );
}

function Typed({ name, field, complaints, onChange }: FieldProps<TypedField>) {
  const { kind, text, empty = false } = field;
  const onInput = (event: { currentTarget: { value: string } }): void =>
    onChange({ ...field, text: event.currentTarget.value, empty: false });
  // Blank may be an oversight, so it stands for the empty text only once a person has said so.
  const asksIfEmpty = kind === "text" && text === "" && (empty || complaints.length > 0);
  return (
    <Labelled name={name} field={field} complaints={complaints}>
      {(shared) => (
        <>
          {kind === "text" || kind === "json" ? (
            <textarea {...shared} value={text} onInput={onInput} spellcheck={kind === "text"} />
          ) : (
            <input {...shared} {...INPUTS[kind]} value={text} onInput={onInput} autocomplete="off" />
          )}
          {asksIfEmpty && (
            <label class="check">
              <input type="checkbox" checked={empty} onChange={() => onChange({ ...field, empty: !empty })} />I mean the
              empty text
            </label>
          )}
        </>
      )}
    </Labelled>
  );
}

function Group(props: Omit<FieldProps, "onChange"> & { bare?: boolean; children: ComponentChildren }) {
  const { name, field, complaints, bare, children } = props;
  return (
    <fieldset class={bare ? "parts" : "parts framed"}>
      {!bare && (
        <legend>
          <Text>{name}</Text>
        </legend>
      )}
      {children}
      <Notes field={field} complaints={complaints} />
    </fieldset>
  );
}

function within(complaints: readonly Complaint[], step: string | number): Complaint[] {
  return complaints.flatMap(({ path: [first, ...path], message }) =>
    `${first}` === `${step}` ? { path, message } : [],
  );
}

function Parts({ name, field, complaints, onChange, bare }: FieldProps<GroupField> & { bare: boolean }) {
  const { parts } = field;
  const own = complaints.filter(({ path }) => !parts.some((part) => part.name === `${path[0]}`));
  return (
    <Group name={name} field={field} complaints={own} bare={bare}>
      {parts.map((part, index) => (
        <Control
          key={part.name}
          name={field.kind === "tuple" ? `${name} ${index + 1}` : part.name}
          field={part.field}
          complaints={within(complaints, part.name)}
          onChange={(next) => onChange({ ...field, parts: parts.with(index, { ...part, field: next }) })}
        />
      ))}
    </Group>
  );
}

function List({ name, field, complaints, onChange }: FieldProps<ListField>) {
  const { items, blank } = field;
  const own = complaints.filter(({ path }) => items[Number(path[0])] === undefined);
  return (
    <Group name={name} field={field} complaints={own}>
      {items.map((item, index) => (
        <div key={index} class="item">
          <Control
            name={`${name} ${index + 1}`}
            field={item}
            complaints={within(complaints, index)}
            onChange={(next) => onChange({ ...field, items: items.with(index, next) })}
          />
          <Button
            label={`Remove item ${index + 1}`}
            onClick={() => onChange({ ...field, items: items.toSpliced(index, 1) })}
          >
            Remove
          </Button>
        </div>
      ))}
      <div>
        <Button onClick={() => onChange({ ...field, items: [...items, blank] })}>Add to {visible(name)}</Button>
      </div>
    </Group>
  );
}

function Union({ name, field, complaints, onChange }: FieldProps<UnionField>) {
  const { parts, chosen = -1 } = field;
  const member = parts[chosen];
  const group = useId();
  // A member with one value has nothing left to ask.
  const isSettled =
    !member || member.field.kind === "absent" || (member.field.kind === "choice" && member.field.choices.length === 1);
  return (
    <Group name={name} field={field} complaints={isSettled ? complaints : []}>
      <div class="checks">
        {parts.map((part, index) => (
          <label key={index} class="check">
            <input
              type="radio"
              name={group}
              checked={index === chosen}
              onChange={() => onChange({ ...field, chosen: index })}
            />
            <Text>{part.name}</Text>
          </label>
        ))}
      </div>
      {!isSettled && (
        <div key={chosen} class="member">
          <Control
            name={name}
            field={member.field}
            complaints={complaints}
            onChange={(next) => onChange({ ...field, parts: parts.with(chosen, { ...member, field: next }) })}
            bare
          />
        </div>
      )}
    </Group>
  );
}
