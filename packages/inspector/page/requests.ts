// The page's two ways of talking to the server: keeping something up to date, and acting once.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../src/api.ts";
import { type Query, queryOf } from "./place.ts";

const RETRY_MS = 2000;
const UNREACHABLE: Problem = {
  code: "disconnected",
  message: "The inspector does not answer. If it was stopped, run pactgraph inspect again and open its new URL.",
};

interface Resource<Data> {
  data?: Data | undefined;
  problem?: Problem | undefined;
}

/** Neither data nor a problem if nothing has changed. */
async function request<Data>(url: string, init: RequestInit): Promise<Resource<Data> & { etag?: string }> {
  try {
    const response = await fetch(`api/${url}`, init);
    if (response.status === 304) return {};
    const body: unknown = await response.json();
    return response.ok
      ? { data: body as Data, etag: response.headers.get("etag") ?? "" }
      : { problem: body as Problem };
  } catch {
    return { problem: UNREACHABLE };
  }
}

const refreshes = new EventTarget();

/**
 * Fetches again every `everyMs`, or when `version` changes. What was there stays until its successor has come, so
 * that nothing flickers or loses the focus.
 */
export function useResource<Data>(
  name: string,
  query: Query,
  { everyMs, version }: { everyMs?: number; version?: unknown } = {},
): Resource<Data> {
  const url = `${name}?${queryOf(query)}`;
  const [resource, setResource] = useState<Resource<Data>>({});
  const wanted = useRef(url);
  wanted.current = url;

  // One request at a time: under a stream of changes, each reply is shown and only the latest wish is sent next.
  const [loader] = useState(() => {
    let etag = "";
    let timer: ReturnType<typeof setTimeout> | undefined;
    let busy = false;
    let again = false;
    let ended = false;
    const poll = (): unknown => (document.hidden && !ended ? setTimeout(poll, RETRY_MS / 4) : load());
    async function load(): Promise<void> {
      again = busy;
      if (busy || ended) return;
      clearTimeout(timer);
      busy = true;
      const reply = await request<Data>(wanted.current, { headers: { "if-none-match": etag } });
      const { data, problem } = reply;
      busy = false;
      etag = problem ? "" : (reply.etag ?? etag);
      const lost = problem === UNREACHABLE;
      if (data ?? problem)
        setResource((before) => ({ data: data ?? (everyMs || lost ? before.data : undefined), problem }));
      if (again) return load();
      if (everyMs ?? lost) timer = setTimeout(poll, everyMs ?? RETRY_MS);
    }
    function end(): void {
      ended = true;
    }
    return { load, end };
  });

  useEffect(() => void loader.load(), [url, version]);
  useEffect(() => {
    if (everyMs) refreshes.addEventListener("refresh", loader.load);
    return () => {
      refreshes.removeEventListener("refresh", loader.load);
      loader.end();
    };
  }, []);
  return resource;
}

export interface Action {
  busy: boolean;
  problem: Problem | undefined;
  /** `body` may throw for what a person typed, which then shows as the problem. */
  send(name: string, body: () => object): void;
}

export function useAction(onDone: (runId: string) => void): Action {
  const [problem, setProblem] = useState<Problem | undefined>(undefined);
  const [busy, setBusy] = useState(false);

  async function post(name: string, body: string): Promise<void> {
    setBusy(true);
    setProblem(undefined);
    const headers = { "content-type": "application/json" };
    const reply = await request<{ runId: string }>(name, { method: "POST", headers, body });
    setBusy(false);
    setProblem(reply.problem);
    if (reply.data === undefined) return;
    onDone(reply.data.runId);
    refreshes.dispatchEvent(new Event("refresh"));
  }
  return {
    busy,
    problem,
    send(name, body) {
      try {
        if (!busy) void post(name, JSON.stringify(body()));
      } catch (error) {
        setProblem({ code: "not sent", message: (error as Error).message });
      }
    },
  };
}
