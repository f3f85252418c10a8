const watchers = new WeakMap<AbortSignal, Set<() => void>>();

/** Calls back on abort, until the function that it returns is called. All runs on one signal share one listener. */
export function onAbort(signal: AbortSignal, callback: () => void): () => void {
  const callbacks = watchers.get(signal) ?? new Set();
  if (callbacks.size === 0) signal.addEventListener("abort", callAll);
  watchers.set(signal, callbacks.add(callback));
  if (signal.aborted) callback();
  return () => {
    callbacks.delete(callback);
    if (callbacks.size === 0) signal.removeEventListener("abort", callAll);
  };
}

function callAll(this: AbortSignal): void {
  for (const callback of [...(watchers.get(this) ?? [])]) callback();
}
