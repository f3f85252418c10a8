// A reducer that spreads its list is fast only on a real array, but it is also free to change the list and its items.
// So it gets an array of its own, which is kept from one write to the next, and whose items report any change.
import { emptyLike, type Fields, isPlainObject, isUnfreezable, setField, sharedStart, thaw } from "./containers.ts";
import { DRAFT_STATE, immer } from "./edit.ts";
import { lend, unlend } from "./loan.ts";
import type { WorkingCopy } from "./patch.ts";

const sources = new WeakMap<unknown[], WorkingCopy>();

/** What makes a lent array pass for a draft. V8's `concat` is slow on an array with such a field, and quick on a copy. */
const LENT_FIELDS = {
  [DRAFT_STATE]: {
    get(this: unknown[]): unknown {
      return draftState(sources.get(this)?.freeze() as object, this);
    },
  },
  concat: {
    value(this: unknown[], ...more: unknown[]): unknown[] {
      return [...this].concat(...more);
    },
  },
};

export class ListMirror {
  readonly #source: WorkingCopy;
  readonly #rewrites: number;
  /** A stand-in for each stored item. No reducer sees this array. */
  readonly #known: unknown[] = [];
  #lent: unknown[] = [];
  #touched = false;
  /** The Dates and typed arrays that a reducer has had in hand. No proxy sees them change, so they are compared. */
  readonly #handed = new Set<unknown>();

  constructor(source: WorkingCopy) {
    this.#source = source;
    this.#rewrites = source.rewrites;
  }

  /** Whether the stored list has only grown since the mirror was made. */
  get isCurrent(): boolean {
    return this.#rewrites === this.#source.rewrites;
  }

  /** The list as it is stored, for a reducer to do with as it likes. */
  lend(): unknown[] {
    const [stored, known, lent] = [this.#source.value as readonly unknown[], this.#known, this.#lent];
    // What a reducer added counts only once it is stored, so it is taken from there.
    for (let index = known.length; index < stored.length; index++) {
      known.push(this.#hand(this.#watch(stored[index])));
      lent[index] = known[index];
    }
    if (lent.length > stored.length) lent.length = stored.length;
    if (sources.has(lent)) return lent;
    sources.set(lent, this.#source);
    return Object.defineProperties(lent, LENT_FIELDS);
  }

  /** What a list has beyond the stored one. Nothing if it differs in any other way, and the mirror is then spent. */
  addedIn(list: unknown): unknown[] | undefined {
    if (this.#touched || !startsWith(list, this.#known)) return undefined;
    for (const loan of this.#handed) if (unlend(loan) === loan) return undefined;
    // Any array begins with an empty list, even a constant that the reducer returns again and again.
    this.#lent = this.#known.length > 0 && Object.isExtensible(list) ? list : [];
    return list.slice(this.#known.length);
  }

  #hand(part: unknown): unknown {
    if (isUnfreezable(part)) this.#handed.add(part);
    return part;
  }

  #watch(stored: unknown): unknown {
    if (typeof stored !== "object" || stored === null) return stored;
    // A proxy cannot see these change.
    if (stored instanceof Map || stored instanceof Set) {
      this.#touched = true;
      return thaw(lend(stored));
    }
    if (Array.isArray(stored)) return this.#report(stored, Array.from(stored, this.#watch, this));
    if (!isPlainObject(stored)) return lend(stored);
    const copy = emptyLike(stored);
    for (const name of Object.keys(stored)) setField(copy, name, this.#watch(stored[name]));
    return this.#report(stored, copy);
  }

  #report(stored: object, copy: object): object {
    const touch = (): true => (this.#touched = true);
    return new Proxy(copy, {
      get: (_, name) =>
        name === DRAFT_STATE ? draftState(stored, copy) : this.#hand((copy as Fields)[name as string]),
      defineProperty: (_, name, descriptor) => touch() && Reflect.defineProperty(copy, name, descriptor),
      deleteProperty: (_, name) => touch() && Reflect.deleteProperty(copy, name),
    });
  }
}

/** Whether a value is an ordinary array that begins with the very items of another. */
export function startsWith(list: unknown, items: readonly unknown[]): list is unknown[] {
  if (!Array.isArray(list) || Object.getPrototypeOf(list) !== Array.prototype) return false;
  return sharedStart(list, items) === items.length;
}

/** What immer's `current` and `original` look for: that of a real draft with the same past and the same content. */
function draftState(stored: object, present: object): unknown {
  const draft = immer.createDraft(lend(stored)) as Record<PropertyKey, unknown>;
  if (Array.isArray(present)) draft.length = present.length;
  else for (const name of Object.keys(draft)) delete draft[name];
  for (const [name, value] of Object.entries(present)) draft[name] = thaw(value);
  return draft[DRAFT_STATE];
}
