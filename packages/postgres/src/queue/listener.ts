import { asText } from "../sql.ts";
import { type PostgresPool, UNPARSED, within } from "../statements.ts";

const RECONNECT_MS = 1000;
/** Calls that wait one after another share a connection. */
const LINGER_MS = 1000;
/** The longest time between two checks of the connection, and the longest wait for its answer. */
const MOST_CHECK_MS = 10_000;

/** What is used of a `Client` from `pg`. */
interface Connection {
  readonly processID: number;
  connect(): Promise<unknown>;
  query(config: { text: string; types: object }): Promise<{ rows: { pid?: string }[] }>;
  on(event: string, listener: (message: { payload?: string }) => void): unknown;
  unref(): void;
  end(): Promise<void>;
}

export type ListeningPool = PostgresPool & {
  readonly Client?: new (options: unknown) => Connection;
  readonly options?: unknown;
};

/** A connection beside the pool, open while anyone listens, so that it takes no place there and does not delay `end`. */
export class Listener {
  readonly #pool: ListeningPool;
  readonly #checkMs: number;
  readonly #channel: () => Promise<string>;
  readonly #heard: (payload: string) => void;
  readonly #members = new Set<object>();
  #connection: Connection | undefined;
  #timer: NodeJS.Timeout | undefined;
  #checks: NodeJS.Timeout | undefined;
  #isPooled = false;

  constructor(
    pool: ListeningPool,
    timeoutMs: number,
    channel: () => Promise<string>,
    heard: (payload: string) => void,
  ) {
    this.#pool = pool;
    this.#checkMs = Math.min(timeoutMs, MOST_CHECK_MS);
    this.#channel = channel;
    this.#heard = heard;
  }

  join(): () => void {
    const member = {};
    if (this.#members.add(member).size === 1) this.#adjust();
    return () => {
      if (this.#members.delete(member) && this.#members.size === 0) this.#adjustAfter(LINGER_MS);
    };
  }

  #adjustAfter(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#adjust(), ms).unref();
  }

  #adjust(): void {
    const { Client, options } = this.#pool;
    if (this.#members.size === 0) this.#drop(this.#connection);
    else if (Client && !this.#connection && !this.#isPooled) this.#open(new Client(options));
  }

  #open(connection: Connection): void {
    const drop = (): void => this.#drop(connection);
    const dropUnless = (answer: Promise<unknown>): void => void within(this.#checkMs, answer).catch(drop);
    this.#connection = connection;
    connection.on("error", drop);
    connection.on("notification", ({ payload = "" }) => this.#heard(payload));
    dropUnless(this.#listen(connection));
    // A router may forget an idle connection and tell neither end. Only a statement that gets no answer shows that.
    this.#checks = setInterval(() => dropUnless(ask(connection, "SELECT")), this.#checkMs).unref();
  }

  async #listen(connection: Connection): Promise<void> {
    const connecting = connection.connect();
    connection.unref();
    await connecting;
    const { rows } = await ask(connection, `SELECT ${asText("pg_catalog.pg_backend_pid()")} AS pid`);
    // A pooler makes up the process id. Behind one, LISTEN would stay on a connection that others go on to use.
    this.#isPooled = Number(rows[0]?.pid) !== connection.processID;
    if (this.#isPooled) this.#drop(connection);
    else await ask(connection, `LISTEN ${await this.#channel()}`);
  }

  #drop(connection: Connection | undefined): void {
    if (connection === undefined || connection !== this.#connection) return;
    this.#connection = undefined;
    clearInterval(this.#checks);
    connection.end().catch(() => {});
    if (this.#members.size > 0) this.#adjustAfter(RECONNECT_MS);
  }
}

function ask(connection: Connection, text: string): ReturnType<Connection["query"]> {
  return connection.query({ text, types: UNPARSED });
}
