// Where the reader is. It lives in the URL's fragment, so links, reloading and the back button work.
import { Store, useStore } from "./store.ts";

type Name = "view" | "status" | "search" | "pages" | "thread" | "run" | "step" | "node" | "tab" | "filter" | "open";
export type Place = Partial<Record<Name, string | undefined>>;
export type Query = Record<string, string | number | undefined>;

/** Browsers ignore a page that changes its URL as fast as a held key repeats. */
const WRITE_MS = 200;

export function queryOf(query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return new URLSearchParams(given).toString();
}

export function link(place: Place): string {
  return `#${queryOf(place) || "view=runs"}`;
}

function read(): Place {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export const place = new Store(read());
let timer: ReturnType<typeof setTimeout> | undefined;
let isWritten = true;

function write(): void {
  clearTimeout(timer);
  timer = isWritten ? undefined : setTimeout(write, WRITE_MS);
  if (!isWritten) history.replaceState(null, "", link(place.value));
  isWritten = true;
}

addEventListener("click", write, true);
addEventListener("hashchange", () => {
  isWritten = true;
  place.set(read());
});

/** Changes the place at once, and adds nothing to the history. */
export function adjust(changes: Place): void {
  place.set({ ...place.value, ...changes });
  isWritten = false;
  if (timer === undefined) write();
}

export function usePlace(): Place {
  return useStore(place);
}
