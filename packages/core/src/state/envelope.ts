import type { Origin } from "./key.ts";
import { applyPatches, type Patch } from "./patch.ts";

/** A key's value, and where it came from. */
export interface Entry {
  value: unknown;
  origin: Origin;
  /** Path of the node that last wrote it; absent for inputs and defaults. */
  writer?: string;
}

/** The state of a run, read-only. */
export interface Envelope {
  get(key: string): Entry | undefined;
  keys(): readonly string[];
}

/** What a node can read from. */
export interface View {
  get(key: string): Entry | undefined;
}

/** A value on its way to a key. For a key with a reducer it is the update, not the result. */
export interface Write extends Entry {
  key: string;
}

/** The entries of one entry to a graph. It is never copied: a branch reads through it while its graph waits. */
export class Scope implements View {
  readonly #defaults: ReadonlyMap<string, Entry>;
  readonly #entries = new Map<string, Entry>();
  /** Replay piles patches up here, and pays for a value only when someone looks at it. */
  #unapplied: Map<string, Patch[]> | undefined;

  constructor(defaults: ReadonlyMap<string, Entry>) {
    this.#defaults = defaults;
  }

  get(key: string): Entry | undefined {
    const entry = this.#entries.get(key) ?? this.#defaults.get(key);
    const patches = this.#unapplied?.get(key);
    if (patches === undefined) return entry;
    const patched = { ...(entry as Entry), value: applyPatches(entry?.value, patches) };
    this.set(key, patched);
    return patched;
  }

  set(key: string, entry: Entry): void {
    this.#unapplied?.delete(key);
    this.#entries.set(key, entry);
  }

  patch(key: string, patches: readonly Patch[], source: Omit<Entry, "value">): void {
    const { value } = this.#entries.get(key) ?? this.#defaults.get(key) ?? {};
    this.#entries.set(key, { value, ...source });
    this.#unapplied ??= new Map();
    const pile = this.#unapplied.get(key) ?? [];
    for (const patch of patches) pile.push(patch);
    this.#unapplied.set(key, pile);
  }

  /** Back to the key's default, or to nothing. */
  reset(key: string): void {
    this.#unapplied?.delete(key);
    this.#entries.delete(key);
  }

  keys(): string[] {
    return [...new Set([...this.#defaults.keys(), ...this.#entries.keys()])];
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
    return key === this.#key ? this.#item : this.#base.get(key);
  }
}

export function envelopeOf(scope: Scope): Envelope {
  return {
    get(key) {
      const entry = scope.get(key);
      return entry && { ...entry };
    },
    keys: () => scope.keys(),
  };
}
