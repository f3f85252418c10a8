// Knocks a rule out of the runtime. A test proves something only if it fails without the rule that it guards.

export const broken = { rule: "" };

/** For `vi.mock`: has each of these functions of a module give something else, while its rule is the broken one. */
export async function breaking(load: () => Promise<unknown>, instead: Record<string, unknown>) {
  const original = (await load()) as Record<string, (...args: unknown[]) => unknown>;
  const replaced = Object.keys(instead).map((name) => [
    name,
    (...args: unknown[]) => (broken.rule === name ? instead[name] : original[name]?.(...args)),
  ]);
  return { ...original, ...Object.fromEntries(replaced) };
}
