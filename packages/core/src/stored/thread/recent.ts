/** How much stored text the threads in memory may stand for. Decoded, it takes about twice as many bytes. */
const MOST_CHARACTERS = 32_000_000;
/** What a thread counts beyond its text, so that many small ones are bounded too. */
const OVERHEAD = 1000;

/** Some states of each thread that was used lately. When there is too much, the one that was used longest ago goes. */
export class RecentThreads<State> {
  /** In the order of their last use. */
  readonly #threads = new Map<string, { readonly states: readonly State[]; readonly size: number }>();
  #size = 0;
  /** How often `forget` was called. */
  deletions = 0;

  get(thread: string): readonly State[] {
    const kept = this.#threads.get(thread);
    if (kept === undefined) return [];
    this.#threads.delete(thread);
    this.#threads.set(thread, kept);
    return kept.states;
  }

  set(thread: string, states: readonly State[], characters: number): void {
    this.#remove(thread);
    const size = characters + OVERHEAD;
    if (states.length === 0 || size > MOST_CHARACTERS) return;
    this.#threads.set(thread, { states, size });
    this.#size += size;
    for (const oldest of this.#threads.keys()) {
      if (this.#size <= MOST_CHARACTERS) break;
      this.#remove(oldest);
    }
  }

  forget(thread: string): void {
    this.deletions++;
    this.#remove(thread);
  }

  #remove(thread: string): void {
    this.#size -= this.#threads.get(thread)?.size ?? 0;
    this.#threads.delete(thread);
  }
}
