import type { Origin } from "./key.ts";
import { applyPatches, growthOf, type Patch } from "./patch.ts";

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
  /** How long the key's list is, without building it. Nothing if the key holds no list. */
  listLength?(key: string): number | undefined;
}

/** A value on its way to a key. For a key with a reducer it is the update, not the result. */
export interface Write extends Entry {
  key: string;
}

/** The entries of one entry to a graph. It is never copied: a branch reads through it while its graph waits. */
export class Scope implements View {
  readonly #defaults: ReadonlyMap<string, Entry>;
  readonly #entries = new Map<string, Entry>();
  /** Patches pile up here, and a value is built only when someone looks at it. `growth` is what they add to a list. */
  #unapplied: Map<string, { readonly patches: Patch[]; growth: number }> | undefined;

  constructor(defaults: ReadonlyMap<string, Entry>) {
    this.#defaults = defaults;
  }

  get(key: string): Entry | undefined {
    const entry = this.#entries.get(key) ?? this.#defaults.get(key);
    const pile = this.#unapplied?.get(key);
    if (pile === undefined) return entry;
    const patched = { ...(entry as Entry), value: applyPatches(entry?.value, pile.patches) };
    this.set(key, patched);
    return patched;
  }

  listLength(key: string): number | undefined {
    const value = (this.#entries.get(key) ?? this.#defaults.get(key))?.value;
    return Array.isArray(value) ? value.length + (this.#unapplied?.get(key)?.growth ?? 0) : undefined;
  }

  set(key: string, entry: Entry): void {
    this.#unapplied?.delete(key);
    this.#entries.set(key, entry);
  }

  patch(key: string, patches: readonly Patch[], source: Omit<Entry, "value">): void {
    const { value } = this.#entries.get(key) ?? this.#defaults.get(key) ?? {};
    this.#entries.set(key, { value, ...source });
    this.#unapplied ??= new Map();
    const pile = this.#unapplied.get(key) ?? { patches: [], growth: 0 };
    for (const patch of patches) {
      pile.patches.push(patch);
      pile.growth += growthOf(patch);
    }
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
