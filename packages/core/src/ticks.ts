// All in this process who poll at the same pace share one timer. So they ask at the same moment, and a store can
// answer them all with one statement.
import { withNoContext } from "./async-context.ts";

interface Ticker {
  readonly timer: NodeJS.Timeout;
  readonly members: Set<() => void>;
  /** How many of them keep the process alive. */
  holders: number;
}

const tickers = new Map<number, Ticker>();

/** Calls back within `ms` and then every `ms`, in no async context, until the function that it returns is called. */
export function onEveryTick(ms: number, callback: () => void, { keepsAlive = false } = {}): () => void {
  const ticker = tickers.get(ms) ?? newTicker(ms);
  const member = (): void => callback();
  tickers.set(ms, ticker);
  ticker.members.add(member);
  if (keepsAlive && ++ticker.holders === 1) ticker.timer.ref();
  return () => {
    if (!ticker.members.delete(member)) return;
    if (keepsAlive && --ticker.holders === 0) ticker.timer.unref();
    if (ticker.members.size > 0) return;
    clearInterval(ticker.timer);
    tickers.delete(ms);
  };
}

function newTicker(ms: number): Ticker {
  const members = new Set<() => void>();
  const tick = (): void => {
    for (const member of [...members]) member();
  };
  return { timer: withNoContext(() => setInterval(tick, ms).unref()), members, holders: 0 };
}
