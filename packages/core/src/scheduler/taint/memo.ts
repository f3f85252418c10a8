/** Remembers a value for each sequence of keys, which are compared by identity. */
export class Memo<Value> {
  value: Value | undefined = undefined;
  /** Most sequences go on in only one way, which needs no map. */
  #firstKey: unknown = undefined;
  #first: Memo<Value> | undefined = undefined;
  #others: Map<unknown, Memo<Value>> | undefined = undefined;

  at(key: unknown): Memo<Value> {
    if (this.#first === undefined) [this.#firstKey, this.#first] = [key, new Memo()];
    if (key === this.#firstKey) return this.#first;
    this.#others ??= new Map();
    if (!this.#others.has(key)) this.#others.set(key, new Memo());
    return this.#others.get(key) as Memo<Value>;
  }
}
