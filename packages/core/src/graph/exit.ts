import type { types } from "../phantom.ts";
import { type Fields, setField } from "../state/containers.ts";
import type { Edit } from "../state/edit.ts";

/** Only `exit.<outcome>(writes)` makes one: tsc lets extra keys through in a returned literal. */
export interface Exit {
  readonly [types]: "exit";
}

type Undeclared<Given, W> = {
  [K in keyof Given]: K extends keyof W ? unknown : `${K & string} is not in this node's writes`;
};
type Written<W> = { [K in keyof W]: W[K] | Edit<Required<W>[K]> };
type Leave<W> = {} extends W
  ? <Given>(writes?: Undeclared<Given, W> & Written<W>) => Exit
  : <Given>(writes: Undeclared<Given, W> & Written<W>) => Exit;

/** One way out of a node for each of its outcomes. */
export type Exits<O extends string, W> = { readonly [K in O]: Leave<W> };

export class ExitValue {
  readonly outcome: string;
  readonly writes: unknown;

  constructor(outcome: string, writes: unknown) {
    this.outcome = outcome;
    this.writes = writes;
  }
}

function leaveBy(outcome: string): (writes: unknown) => ExitValue {
  return (writes) => new ExitValue(outcome, writes);
}

// A misspelled outcome still makes an exit, which the runtime refuses by name. Otherwise plain JavaScript
// would report only "is not a function".
const ANY_OUTCOME: object = new Proxy(Object.create(null), {
  get: (_, name) => (typeof name === "string" && name !== "then" ? leaveBy(name) : undefined),
});

export function exitsFor(outcomes: readonly string[]): Exits<string, Fields> {
  const exits: Fields = {};
  for (const outcome of outcomes) setField(exits, outcome, leaveBy(outcome));
  return Object.freeze(Object.setPrototypeOf(exits, ANY_OUTCOME));
}
