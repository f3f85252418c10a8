import type { State } from "./key.ts";

/** A key that a node reads or writes, once `?` and `.*` are worked out. */
export interface KeyUse {
  readonly key: string;
  readonly optional: boolean;
}

export function keysOf(uses: readonly KeyUse[]): string[] {
  return uses.map(({ key }) => key);
}

/**
 * Expands references such as `draft?` and `critic.*` against a state. A key that is really named `a?` wins.
 *
 * @example
 * resolveReferences(state, ["draft?"], (unknown) => problems.push(unknown)); // [{ key: "draft", optional: true }]
 */
export function resolveReferences(
  state: State,
  references: readonly string[],
  onUnknown: (reference: string) => void,
): KeyUse[] {
  const uses: KeyUse[] = [];
  for (const reference of references) {
    const before = uses.length;
    if (Object.hasOwn(state, reference)) {
      uses.push({ key: reference, optional: false });
    } else if (reference.endsWith("?") && Object.hasOwn(state, reference.slice(0, -1))) {
      uses.push({ key: reference.slice(0, -1), optional: true });
    } else if (reference.endsWith(".*")) {
      const prefix = reference.slice(0, -1);
      for (const key of Object.keys(state)) if (key.startsWith(prefix)) uses.push({ key, optional: true });
    }
    if (uses.length === before) onUnknown(reference);
  }
  return distinct(uses);
}

/** One use for each key. It is optional only if every mention is. */
export function distinct(uses: KeyUse[]): KeyUse[] {
  if (uses.length < 2) return uses;
  const byKey = new Map<string, KeyUse>();
  for (const use of uses) if (!use.optional || !byKey.has(use.key)) byKey.set(use.key, use);
  return [...byKey.values()];
}
