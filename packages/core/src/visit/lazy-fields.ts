/**
 * Adds fields that are worked out only when they are read, and that a spread copies like any other. Getters would do
 * the same, but V8 takes so long to put them on a new object that a run of a few model calls is a fifth slower.
 */
export function withLazyFields<Known extends object, Lazy extends object>(
  known: Known,
  getters: { readonly [Name in keyof Lazy]: () => Lazy[Name] },
): Known & Lazy {
  const fields = known as Known & Lazy;
  for (const name in getters) fields[name] = undefined as never;
  return new Proxy(fields, {
    get: (_, name) => (Object.hasOwn(getters, name) ? getters[name as keyof Lazy]() : Reflect.get(fields, name)),
  });
}
