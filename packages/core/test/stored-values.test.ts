import fc from "fast-check";
import { execute, key, memoryJournal, readState } from "pactgraph";
import { expect, test } from "vitest";
import { z } from "zod";
import { type Loose, line, step } from "./plain.ts";

const names = fc.constantFrom("a", "b", "c", "0", "7", "", "length", "constructor", "__proto__");
const scalars = fc.oneof(
  fc.constantFrom(undefined, null, true, 0, -0, 1, 2, Number.NaN, Infinity, 5n, "", "\ud83d"),
  fc.string({ unit: "binary", maxLength: 4 }),
  fc.string({ minLength: 64, maxLength: 70 }),
  fc.date(),
  fc.uint8Array({ maxLength: 4 }),
);
const { container, value: values } = fc.letrec<{ value: unknown; container: unknown }>((tie) => {
  const entries = (keys: fc.Arbitrary<Loose>) => fc.array(fc.tuple(keys, tie("value")), { maxLength: 4 });
  return {
    value: fc.oneof({ maxDepth: 2 }, scalars, tie("container")),
    container: fc.oneof(
      fc.array(tie("value"), { maxLength: 6 }),
      entries(names).map(Object.fromEntries),
      entries(fc.oneof(names, names, scalars)).map((pairs) => new Map(pairs)),
      fc.array(tie("value"), { maxLength: 4 }).map((items) => new Set(items)),
    ),
  };
});
const mutations = fc.record({
  path: fc.array(fc.nat(9), { maxLength: 3 }),
  at: fc.nat(9),
  how: fc.constantFrom("append", "insert", "remove", "slide", "reverse", "replace"),
  name: names,
  fresh: values,
});
type Mutation = typeof mutations extends fc.Arbitrary<infer M> ? M : never;

/** A copy of the value with one small change, somewhere along the path. */
function mutate(value: Loose, mutation: Mutation): unknown {
  const { path, at, how, name, fresh } = mutation;
  if (typeof value === "string") return how === "remove" ? value.slice(1) : `${value}\ude00${name}`;
  if (value instanceof Date) return new Date(+value - at);
  if (value instanceof Uint8Array)
    return how === "append" ? Uint8Array.of(...value, at) : value.map((byte) => byte ^ at);
  if (typeof value !== "object" || value === null) return fresh;

  const listed = Array.isArray(value) || value instanceof Set;
  const parts: Loose[] = listed ? [...value].map((item) => [name, item]) : entriesOf(value);
  const place = (path[0] ?? at) % Math.max(1, parts.length);
  if (path.length > 0 && parts.length > 0)
    parts[place][1] = mutate(parts[place][1], { ...mutation, path: path.slice(1) });
  else if (how === "reverse") parts.reverse();
  else if (how === "remove") parts.splice(place, 1);
  else if (how === "append" || how === "slide") parts.push([name, fresh]);
  else parts.splice(place, how === "insert" ? 0 : 1, [name, fresh]);
  if (how === "slide" && path.length === 0) parts.shift();

  if (!listed) return value instanceof Map ? new Map(parts) : Object.fromEntries(parts);
  const items = parts.map(([, item]) => item);
  return value instanceof Set ? new Set(items) : items;
}

const entriesOf = (value: Loose): unknown[][] => (value instanceof Map ? [...value] : Object.entries(value));

/** Spells out types and the order of entries, which `toEqual` overlooks. */
function spelled(value: Loose): unknown {
  if (typeof value !== "object" || value === null) return value;
  const type = Object.getPrototypeOf(value).constructor.name;
  if (value instanceof Date) return [type, +value];
  return [type, ...(Symbol.iterator in value ? [...value] : Object.entries(value)).map(spelled)];
}

test("every value that a key has held comes back exactly, however little it differs from the one before", async () => {
  const state = { held: key(z.any()) };
  await fc.assert(
    fc.asyncProperty(fc.oneof(container, values), fc.array(mutations, { minLength: 4 }), async (first, changes) => {
      const history = [first];
      for (const change of changes) history.push(mutate(history.at(-1), change));
      const writers = history.map((held, index) => [
        `write${index}`,
        step(state, { writes: ["held"], run: (_, { exit }) => exit.done({ held }) }),
      ]);
      const journal = memoryJournal();
      const run = await execute(line(state, Object.fromEntries(writers)), {}, { journal });
      expect(run).not.toHaveProperty("error");
      for (const [index, held] of history.entries()) {
        const stored = await readState(journal, run.runId, { step: index + 1 });
        expect(spelled(stored.get("held")?.value)).toEqual(spelled(held));
      }
    }),
    { seed: 3, numRuns: 400 },
  );
});
