// The page's two ways of talking to the server: keeping something up to date, and acting once.
import type { RunSummary } from "pactgraph";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Problem } from "../src/api.ts";
import { staysSingle } from "./guard/presses.ts";
import { type Query, queryOf } from "./place.ts";
import { Store, useStore } from "./store.ts";

const RETRY_MS = 2000;
const STOPPED: Problem = {
  code: "disconnected",
  message:
    "The inspector does not answer, so this page is out of date. Run pactgraph inspect again, and open its new URL.",
};
const RESTARTED: Problem = {
  code: "restarted",
  message: "The inspector was restarted, so this page is out of date. Open the new URL that pactgraph inspect printed.",
};

/** Set while the server cannot be reached. */
export const outage = new Store<Problem | undefined>(undefined);

export interface Resource<Data> {
  data?: Data | undefined;
  problem?: Problem | undefined;
}

/** Names a run so that no other can be meant, even one that takes over its id. */
export function nameOf({ runId, createdAt }: RunSummary): { run: string; created: number } {
  return { run: runId, created: createdAt };
}

/** Neither data nor a problem if nothing has changed. */
export async function request<Data>(url: string, init?: RequestInit): Promise<Resource<Data> & { etag?: string }> {
  try {
    const response = await fetch(`api/${url}`, init);
    outage.set(response.status === 403 ? RESTARTED : undefined);
    if (outage.value) return { problem: outage.value };
    if (response.status === 304) return {};
    const body: unknown = await response.json();
    return response.ok
      ? { data: body as Data, etag: response.headers.get("etag") ?? "" }
      : { problem: body as Problem };
  } catch {
    outage.set(STOPPED);
    return { problem: STOPPED };
  }
}

const refreshes = new EventTarget();

/** One request at a time: under a stream of changes, each reply is shown and only the latest wish is sent next. */
class Loader<Data> extends Store<Resource<Data>> {
  url: string | undefined;
  everyMs: number | undefined;
  #etag = "";
  #timer: ReturnType<typeof setTimeout> | undefined;
  #busy = false;
  #again = false;

  readonly load = async (): Promise<void> => {
    this.#again = this.#busy;
    if (this.#busy || this.url === undefined) return;
    clearTimeout(this.#timer);
    this.#busy = true;
    const { data, problem, etag } = await request<Data>(this.url, { headers: { "if-none-match": this.#etag } });
    this.#busy = false;
    const isOut = problem === STOPPED || problem === RESTARTED;
    if (!isOut) this.#etag = problem ? "" : (etag ?? this.#etag);
    const keeps = this.everyMs !== undefined && problem?.code !== "run_not_found";
    if (!isOut && (data ?? problem)) this.set({ data: data ?? (keeps ? this.value.data : undefined), problem });
    if (this.#again) return this.load();
    if (this.everyMs ?? isOut) this.#timer = setTimeout(this.#poll, isOut ? RETRY_MS : this.everyMs);
  };

  readonly #poll = (): void => {
    if (document.hidden && this.url !== undefined) this.#timer = setTimeout(this.#poll, RETRY_MS / 4);
    else void this.load();
  };
}

interface Freshness {
  everyMs?: number | undefined;
  /** It is fetched again when this changes. */
  version?: unknown;
  /** Queries with the same subject may stand in for each other while one loads. By default, no two may. */
  subject?: string;
}

/** What it gives always belongs to its query. Without a query, it fetches nothing. */
export function useResource<Data>(name: string, query: Query | undefined, freshness: Freshness = {}): Resource<Data> {
  const url = query && `${name}?${queryOf(query)}`;
  const { everyMs, version, subject = url } = freshness;
  const loader = useMemo(() => new Loader<Data>({}), [subject]);
  Object.assign(loader, { url, everyMs });
  useEffect(() => void loader.load(), [loader, url, version]);
  useEffect(() => {
    if (everyMs) refreshes.addEventListener("refresh", loader.load);
    return () => {
      refreshes.removeEventListener("refresh", loader.load);
      loader.url = undefined;
    };
  }, [loader]);
  return useStore(loader);
}

export interface Action {
  busy: boolean;
  problem: Problem | undefined;
  /** Call it from a `Decision`, or from the form that one submits. */
  send(name: string, body: object): void;
}

export function useAction(onDone: (runId: string) => void): Action {
  const [problem, setProblem] = useState<Problem | undefined>(undefined);
  const [busy, setBusy] = useState(false);

  async function post(name: string, body: string): Promise<void> {
    setBusy(true);
    if (!(await staysSingle())) return setBusy(false);
    setProblem(undefined);
    const headers = { "content-type": "application/json" };
    const reply = await request<{ runId: string }>(name, { method: "POST", headers, body });
    setBusy(false);
    setProblem(reply.problem);
    if (reply.data) onDone(reply.data.runId);
    refreshes.dispatchEvent(new Event("refresh"));
  }
  return { busy, problem, send: (name, body) => void (busy || post(name, JSON.stringify(body))) };
}
