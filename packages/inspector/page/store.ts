// State that outlives the components which show it.
import { useLayoutEffect, useState } from "preact/hooks";

export class Store<Value> extends EventTarget {
  value: Value;

  constructor(value: Value) {
    super();
    this.value = value;
  }

  set(value: Value): void {
    if (value === this.value) return;
    this.value = value;
    this.dispatchEvent(new Event("change"));
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  const [, show] = useState(store.value);
  useLayoutEffect(() => {
    const update = (): void => show(store.value);
    update();
    store.addEventListener("change", update);
    return () => store.removeEventListener("change", update);
  }, [store]);
  return store.value;
}

/** What a person has typed but not sent. It lasts as long as the tab, through navigation and reloads. */
export function useDraft<Draft>(name: string): [Draft | undefined, (draft: Draft | undefined) => void] {
  const [draft, setDraft] = useState<Draft | undefined>(
    () => JSON.parse(sessionStorage.getItem(name) ?? "null") ?? undefined,
  );
  function save(next: Draft | undefined): void {
    setDraft(next);
    sessionStorage.removeItem(name);
    try {
      if (next !== undefined) sessionStorage.setItem(name, JSON.stringify(next));
    } catch {
      // Past the browser's quota, the draft lasts only while it is on the page.
    }
  }
  return [draft, save];
}
