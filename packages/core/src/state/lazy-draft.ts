// Most reducers only append, and an immer draft would copy the whole list for that on every write.
import { unfrozen } from "./containers.ts";
import { immer } from "./edit.ts";
import { lend } from "./loan.ts";
import type { WorkingCopy } from "./patch.ts";

/** A stored list that collects what is pushed onto it, and becomes a draft only when it has to. */
export class LazyDraft {
  readonly pushed: unknown[] = [];
  /** The draft of an object that holds the list, so that a reducer's result can take the list's place. */
  holder: { value: unknown[] } | undefined;
  readonly #stored: WorkingCopy;
  readonly #items: readonly unknown[];
  #draft: unknown[] | undefined;

  constructor(stored: WorkingCopy) {
    this.#stored = stored;
    this.#items = stored.value as readonly unknown[];
  }

  get draft(): unknown[] {
    if (this.#draft) return this.#draft;
    this.holder = immer.createDraft({ value: lend(this.#stored.freeze()) as unknown[] });
    this.#draft = this.holder.value;
    for (const item of this.pushed) this.#draft.push(item);
    return this.#draft;
  }

  get length(): number {
    return this.#draft ? this.#draft.length : this.#items.length + this.pushed.length;
  }

  push(more: readonly unknown[]): number {
    (this.#draft ?? this.pushed).push(...more);
    return this.length;
  }

  /** A list of strings or numbers is copied in one go, which is many times quicker than item by item. */
  concat(more: readonly unknown[]): unknown[] {
    const items = unfrozen(this.#items);
    let flat = 0;
    while (flat < items.length && typeof items[flat] !== "object") flat++;
    return this.#draft || flat < items.length ? [...this].concat(...more) : items.concat(this.pushed, ...more);
  }

  /** A string or a number cannot be changed in place, so a spread needs the draft only from the first object on. */
  *[Symbol.iterator](): Generator<unknown> {
    const items = unfrozen(this.#items);
    let index = 0;
    while (!this.#draft && index < items.length && typeof items[index] !== "object") yield items[index++];
    while (index < this.length) yield this.draft[index++];
  }
}

/** The array that a reducer is given. Whatever does more than append or read through it goes to the draft. */
export function standInFor(list: LazyDraft): unknown[] {
  return new Proxy([], {
    get(_, name) {
      if (name === "length") return list.length;
      if (name === "push") return (...more: unknown[]) => list.push(more);
      if (name === "concat") return (...more: unknown[]) => list.concat(more);
      if (name === Symbol.iterator) return () => list[Symbol.iterator]();
      return Reflect.get(list.draft, name);
    },
    set: (_, name, value) => Reflect.set(list.draft, name, value),
    has: (_, name) => Reflect.has(list.draft, name),
    ownKeys: () => Reflect.ownKeys(list.draft),
    deleteProperty: (_, name) => Reflect.deleteProperty(list.draft, name),
    defineProperty: (_, name, descriptor) => Reflect.set(list.draft, name, descriptor.value),
    getOwnPropertyDescriptor: (_, name) => Reflect.getOwnPropertyDescriptor(list.draft, name),
  });
}
