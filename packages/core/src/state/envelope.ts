import { copyParts, type Fields } from "./containers.ts";
import type { Origin } from "./key.ts";
import { lend } from "./loan.ts";
import { type Patch, WorkingCopy } from "./patch.ts";
import type { KeyUse } from "./reference.ts";
import { type Sources, untrustedIn } from "./sources.ts";

/** A key's value, and where it came from. */
export interface Entry {
  value: unknown;
  origin: Origin;
  /** Path of the node that last wrote it; absent for inputs and defaults. */
  writer?: string;
  /** Where the untrusted content in it came from; absent if there is none. */
  sources?: readonly string[];
}

/** The state of a run, read-only. */
export interface Envelope {
  get(key: string): Entry | undefined;
  keys(): readonly string[];
}

/** What a node can read from. */
export interface View {
  get(key: string): Entry | undefined;
  /** With the notes that an entry leaves out. Also of a key that has no value: that it has none may be the doing of untrusted content. */
  sourcesOf(key: string): Sources;
  /** The key's list, without the cost of freezing it. Nothing if the key holds no list. */
  list?(key: string): WorkingCopy | undefined;
}

/** A value on its way to a key. For a key with a reducer it is the update, not the result. */
export interface Write extends Entry {
  key: string;
}

/** The entries of one entry to a graph. It is never copied: a branch reads through it while its graph waits. */
export class Scope implements View {
  readonly #defaults: ReadonlyMap<string, Entry>;
  readonly #entries = new Map<string, Entry>();
  /** The values that patches are applied to. Each stands in for its entry's, and is frozen when someone looks at it. */
  #copies: Map<string, WorkingCopy> | undefined;
  /** In a run that follows sources: those of each key. They stand in for its entry's. */
  sources: Map<string, Sources> | undefined = undefined;

  constructor(defaults: ReadonlyMap<string, Entry>) {
    this.#defaults = defaults;
  }

  get(key: string): Entry | undefined {
    const entry = this.#stored(key);
    const sources = this.sources ? this.sources.get(key) : entry?.sources;
    return entry && (sources || entry.sources) ? withSources(entry, untrustedIn(sources)) : entry;
  }

  sourcesOf(key: string): Sources {
    return this.sources ? this.sources.get(key) : this.#stored(key)?.sources;
  }

  #stored(key: string): Entry | undefined {
    const entry = this.#entries.get(key) ?? this.#defaults.get(key);
    const copy = this.#copies?.get(key);
    if (copy === undefined || copy.freeze() === entry?.value) return entry;
    const patched = { ...(entry as Entry), value: copy.value };
    this.#entries.set(key, patched);
    return patched;
  }

  list(key: string): WorkingCopy | undefined {
    const { value } = this.#copies?.get(key) ?? this.get(key) ?? {};
    return Array.isArray(value) ? this.#copyOf(key) : undefined;
  }

  set(key: string, entry: Entry): void {
    this.#copies?.delete(key);
    this.#entries.set(key, entry);
  }

  /** Throws a RangeError for a patch that does not fit the key's value. */
  patch(key: string, patches: readonly Patch[], source: Omit<Entry, "value">): void {
    this.#copyOf(key).apply(patches);
    this.#entries.set(key, { value: undefined, ...source });
  }

  /** Back to the key's default, or to nothing. */
  reset(key: string): void {
    this.#copies?.delete(key);
    this.#entries.delete(key);
  }

  keys(): string[] {
    return [...new Set([...this.#defaults.keys(), ...this.#entries.keys()])];
  }

  #copyOf(key: string): WorkingCopy {
    this.#copies ??= new Map();
    let copy = this.#copies.get(key);
    if (copy === undefined) {
      copy = new WorkingCopy(this.get(key)?.value);
      this.#copies.set(key, copy);
    }
    return copy;
  }
}

/** A map item's view: its own item under one key, and everything else from the snapshot. */
export class ItemView implements View {
  readonly #base: View;
  readonly #key: string;
  readonly #item: Entry;

  constructor(base: View, key: string, item: Entry) {
    this.#base = base;
    this.#key = key;
    this.#item = item;
  }

  get(key: string): Entry | undefined {
    return key === this.#key ? withSources(this.#item, untrustedIn(this.#item.sources)) : this.#base.get(key);
  }

  sourcesOf(key: string): Sources {
    return key === this.#key ? this.#item.sources : this.#base.sourcesOf(key);
  }
}

export function withSources(entry: Entry, sources: Sources): Entry {
  if (entry.sources === sources) return entry;
  const { value, origin, writer } = entry;
  const made: Entry = writer === undefined ? { value, origin } : { value, origin, writer };
  if (sources) made.sources = sources;
  return made;
}

/** The entries of those keys that have one, for another view to be made of. Their sources are whole. */
export function entriesOf(view: View, keys: Iterable<string>): [string, Entry][] {
  return [...new Set(keys)].flatMap((key) => {
    const entry = view.get(key);
    return entry ? [[key, withSources(entry, view.sourcesOf(key))]] : [];
  });
}

export function isDefault({ origin, writer }: Entry): boolean {
  return origin === "system" && writer === undefined;
}

export function envelopeOf(scope: Scope): Envelope {
  return {
    get(key) {
      const entry = scope.get(key);
      return entry && { ...entry, value: lend(entry.value), ...(entry.sources && { sources: [...entry.sources] }) };
    },
    keys: () => scope.keys(),
  };
}

/** A run's output, for one reader. */
export function lendOutput(output: unknown): Fields {
  return copyParts(output as Fields, lend) as Fields;
}

/** The present values of some keys, and nothing else. They are the stored ones, so a reader must be lent them. */
export function pick(view: View, uses: readonly KeyUse[]): Fields {
  const values: Fields = {};
  for (const { key } of uses) {
    // An absent key named "constructor" must read as absent, and "__proto__" must be a field like any other.
    if (key in Object.prototype) Object.setPrototypeOf(values, null);
    const entry = view.get(key);
    if (entry !== undefined) values[key] = entry.value;
  }
  return values;
}
