/** Remembers a value for each sequence of keys, which are compared by identity. */
export class Memo<Value> {
  value: Value | undefined = undefined;
  readonly #next = new Map<unknown, Memo<Value>>();

  at(key: unknown): Memo<Value> {
    const next = this.#next.get(key);
    return next ?? (this.#next.set(key, new Memo()).get(key) as Memo<Value>);
  }
}
