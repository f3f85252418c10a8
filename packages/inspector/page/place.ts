// Where the reader is. It lives in the URL's fragment, so links, reloading and the back button work.
import { useEffect, useState } from "preact/hooks";

export type Place = Partial<Record<"view" | "status" | "run" | "step" | "node", string>>;
export type Query = Record<string, string | number | undefined>;

export function queryOf(query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return new URLSearchParams(given).toString();
}

export function link(place: Partial<Record<keyof Place, Query[string]>>): string {
  return `#${queryOf({ view: place.run === undefined ? "runs" : undefined, ...place })}`;
}

export function usePlace(): Place {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const update = (): void => setHash(location.hash);
    update();
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}
