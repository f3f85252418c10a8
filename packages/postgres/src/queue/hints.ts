// Hints between processes, by NOTIFY. Those who listen also poll, so nothing here reports a failure.
import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { crc32 } from "node:zlib";
import type { RunQueue } from "pactgraph";
import { localHints } from "pactgraph/internal/runs";
import type { PostgresPool } from "../database.ts";

/** A payload must stay under 8,000 bytes. */
const MOST_PER_PAYLOAD = 800;
const RECONNECT_MS = 1000;
/** Calls that wait one after another share a connection. */
const LINGER_MS = 1000;

/** What is used of a `Client` from `pg`. */
interface Connection {
  readonly processID: number;
  connect(): Promise<unknown>;
  query(config: { text: string; types?: object }): Promise<{ rows: { pid?: string }[] }>;
  on(event: string, listener: (message: { payload?: string }) => void): unknown;
  unref(): void;
  end(): Promise<void>;
}

type Pool = PostgresPool & { readonly Client?: new (options: unknown) => Connection; readonly options?: unknown };

export function postgresHints(
  pool: Pool,
  schema: string | undefined,
  timeoutMs: number,
): Pick<RunQueue, "notify" | "listen"> {
  const channel = `pactgraph_${crc32(schema ?? "")}`;
  const sender = randomUUID();
  const local = localHints();
  const unsent = new Set<string>();
  let isSending = false;
  const listener = new Listener(pool, channel, (payload) => {
    const [from, ...keys] = payload.split(" ");
    if (from !== sender) for (const key of keys) local.notify(key);
  });

  /** Apart from the writes that they tell of, since NOTIFY holds a lock on the whole server until its commit ends. */
  async function send(): Promise<void> {
    isSending = true;
    while (unsent.size > 0) {
      // Hints come in bursts, and what this process does about them goes first.
      await setImmediate();
      const keys = [...unsent].slice(0, MOST_PER_PAYLOAD);
      for (const key of keys) unsent.delete(key);
      const values = [channel, [sender, ...keys].join(" ")];
      const config = { text: "SELECT FROM pg_notify($1, $2)", values, query_timeout: timeoutMs };
      await pool.query(config).catch(() => unsent.clear());
    }
    isSending = false;
  }

  return {
    notify(topic) {
      local.notify(keyOf(topic));
      unsent.add(keyOf(topic));
      if (!isSending) void send();
    },
    listen(topic, heard) {
      const stop = local.listen(keyOf(topic), heard);
      const leave = listener.join();
      return () => {
        stop();
        leave();
      };
    },
  };
}

function keyOf(topic = ""): string {
  return crc32(topic).toString(36);
}

/** A connection beside the pool, open while anyone listens, so that it takes no place there and does not delay `end`. */
class Listener {
  readonly #pool: Pool;
  readonly #channel: string;
  readonly #heard: (payload: string) => void;
  readonly #members = new Set<object>();
  #connection: Connection | undefined;
  #timer: NodeJS.Timeout | undefined;
  #isPooled = false;

  constructor(pool: Pool, channel: string, heard: (payload: string) => void) {
    this.#pool = pool;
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
    else if (Client && !this.#connection && !this.#isPooled) void this.#open(new Client(options));
  }

  async #open(connection: Connection): Promise<void> {
    this.#connection = connection;
    connection.on("error", () => this.#drop(connection));
    connection.on("notification", ({ payload = "" }) => this.#heard(payload));
    try {
      const connecting = connection.connect();
      connection.unref();
      await connecting;
      const { rows } = await connection.query({
        text: "SELECT pg_backend_pid() AS pid",
        types: { getTypeParser: () => String },
      });
      // A pooler makes up the process id. Behind one, LISTEN would stay on a connection that others go on to use.
      this.#isPooled = Number(rows[0]?.pid) !== connection.processID;
      if (this.#isPooled) this.#drop(connection);
      else await connection.query({ text: `LISTEN ${this.#channel}` });
    } catch {
      this.#drop(connection);
    }
  }

  #drop(connection: Connection | undefined): void {
    if (connection === undefined || connection !== this.#connection) return;
    this.#connection = undefined;
    connection.end().catch(() => {});
    if (this.#members.size > 0) this.#adjustAfter(RECONNECT_MS);
  }
}
