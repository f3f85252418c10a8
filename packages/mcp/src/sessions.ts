import type { McpOptions } from "./options.ts";
import { type Session, startSession } from "./session.ts";

/** A connection's sessions: the one that takes calls, and expired ones that still have calls open. */
export class Sessions {
  readonly #options: McpOptions;
  readonly #open = new Set<Session>();
  readonly #closing = new AbortController();
  #current: Session;
  #starting: Promise<void> | undefined;

  constructor(options: McpOptions, first: Session) {
    this.#options = options;
    this.#current = first;
    this.#open.add(first);
  }

  /** A client that was passed in is its owner's to connect again. */
  get renewable(): boolean {
    return "url" in this.#options;
  }

  /** Gives a session for one call, which must `leave` it. Calls that find it expired wait for the same new one. */
  async enter(signal: AbortSignal): Promise<Session> {
    signal.throwIfAborted();
    if (this.#current.expired) {
      this.#starting ??= this.#renew().finally(() => {
        this.#starting = undefined;
      });
      await unlessAborted(this.#starting, signal);
    }
    if (!("client" in this.#options)) this.#closing.signal.throwIfAborted();
    this.#current.calls++;
    return this.#current;
  }

  leave(session: Session): void {
    session.calls--;
    // Closed any sooner, it would cut off calls that are about to hear that they never ran.
    if (session.expired && session.calls === 0 && this.#open.delete(session)) void session.link.close();
  }

  async close(): Promise<void> {
    this.#closing.abort(new Error("its connection is closed"));
    await this.#starting?.catch(() => {});
    await Promise.all([...this.#open].map(({ link }) => link.close()));
  }

  async #renew(): Promise<void> {
    this.#current = await startSession(this.#options, this.#closing.signal);
    this.#open.add(this.#current);
  }
}

function unlessAborted(work: Promise<void>, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
