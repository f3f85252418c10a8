// What a side of the chat workload is given, and what it gives.
import type { Entry, Script } from "./script.ts";

/** A turn may take this many replies. The longest has 27, which is past the default of every side. */
export const MOST_REPLIES = 40;

export interface Places {
  /** The model server's base URL. */
  model: string;
  /** A PostgreSQL URL, or the path of an SQLite file. */
  database: string;
}
export const isPostgres = (database: string): boolean => database.startsWith("postgres");

export interface Chat {
  /** Takes a user's message, and calls `hear` with each piece of text as it arrives. Resolves when the turn has ended. */
  say(thread: string, text: string, hear: (text: string) => void): Promise<void>;
  /** Reads what the store holds of a thread. */
  history(thread: string): Promise<Entry[]>;
}

/** Each side's module exports this as `open`. Only Pactgraph has a worker that can be elsewhere. */
export type Open = (script: Script, places: Places, options: { hasWorker: boolean }) => Promise<Chat>;

export type Role =
  | { is: "proxy"; database: string }
  | { is: "model"; conversations: string | undefined }
  | { is: "worker"; conversations: string | undefined; places: Places };
