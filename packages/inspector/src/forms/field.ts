// A form as plain data: its controls together with what they hold. The server makes one, the page fills it in, and the
// server reads it back. Numbers stay text on the way, so nothing is rounded.

interface Common {
  description?: string;
  /** Left blank, it is left out. */
  optional?: boolean;
}

/** `instant` is a time in UTC, and `day` a date without one. */
export interface TypedField extends Common {
  kind: "text" | "number" | "integer" | "bigint" | "instant" | "day" | "json";
  text: string;
  /** For text: blank is meant, and is the empty text. */
  empty?: boolean;
}

export interface ChoiceField extends Common {
  kind: "choice";
  choices: Choice[];
  chosen?: number;
}

export interface Choice {
  label: string;
  value: unknown;
}

export interface Named {
  name: string;
  field: Field;
}

export interface GroupField extends Common {
  kind: "object" | "tuple";
  parts: Named[];
}

export interface ListField extends Common {
  kind: "list";
  items: Field[];
  /** What a new item starts as. */
  blank: Field;
}

export interface UnionField extends Common {
  kind: "union";
  parts: Named[];
  chosen?: number;
}

/** A present value that no control can hold. It is shown, and handed back as it was. */
export interface KeptField extends Common {
  kind: "kept";
  text: string;
  encoded: string;
}

export type Field = TypedField | ChoiceField | GroupField | ListField | UnionField | KeptField | Absent;

/** The member of a union that leaves the value out. */
interface Absent extends Common {
  kind: "absent";
}

export type Path = (string | number)[];

/** Why a value was refused. `path` is its place in the form's value. */
export interface Complaint {
  path: Path;
  message: string;
}
