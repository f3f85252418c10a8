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

/**
 * Keeps a connection beside the pool while anyone listens, so that it takes no place there and does not delay `end`.
 * It gives the function by which a listener joins, which gives the one by which it leaves.
 */
export function listening(
  { Client, options }: ListeningPool,
  timeoutMs: number,
  channel: () => Promise<string>,
  heard: (payload: string) => void,
): () => () => void {
  const checkMs = Math.min(timeoutMs, MOST_CHECK_MS);
  const members = new Set<object>();
  let current: Connection | undefined;
  let timer: NodeJS.Timeout | undefined;
  let checks: NodeJS.Timeout | undefined;
  let isPooled = false;

  function adjust(): void {
    if (members.size === 0) drop(current);
    else if (Client && !current && !isPooled) open(new Client(options));
  }

  function adjustAfter(ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(adjust, ms).unref();
  }

  function open(connection: Connection): void {
    const dropUnless = (answer: Promise<unknown>): void => void within(checkMs, answer).catch(() => drop(connection));
    current = connection;
    connection.on("error", () => drop(connection));
    connection.on("notification", ({ payload = "" }) => heard(payload));
    dropUnless(listen(connection));
    // A router may forget an idle connection and tell neither end. Only a statement that gets no answer shows that.
    checks = setInterval(() => dropUnless(ask(connection, "SELECT")), checkMs).unref();
  }

  async function listen(connection: Connection): Promise<void> {
    const connecting = connection.connect();
    connection.unref();
    await connecting;
    const { rows } = await ask(connection, `SELECT ${asText("pg_catalog.pg_backend_pid()")} AS pid`);
    // A pooler makes up the process id. Behind one, LISTEN would stay on a connection that others go on to use.
    isPooled = Number(rows[0]?.pid) !== connection.processID;
    if (isPooled) drop(connection);
    else await ask(connection, `LISTEN ${await channel()}`);
  }

  function drop(connection: Connection | undefined): void {
    if (connection === undefined || connection !== current) return;
    current = undefined;
    clearInterval(checks);
    connection.end().catch(() => {});
    if (members.size > 0) adjustAfter(RECONNECT_MS);
  }

  return () => {
    const member = {};
    if (members.add(member).size === 1) adjust();
    return () => {
      if (members.delete(member) && members.size === 0) adjustAfter(LINGER_MS);
    };
  };
}

function ask(connection: Connection, text: string): ReturnType<Connection["query"]> {
  return connection.query({ text, types: UNPARSED });
}
