// Seeded fuzzing. A reader is given damaged copies of good texts, and must answer with a value or a named error.
// FUZZ_SEED and FUZZ_TIMES make a longer search of it.
import fc from "fast-check";
import { PactError } from "pactgraph";

const seed = Number(process.env.FUZZ_SEED ?? 13);
export const times = Number(process.env.FUZZ_TIMES ?? 1);

/** What is put in place of a part of a JSON text. Most of the lists mean something to devalue. */
const PARTS = [
  ...[null, true, 0, 1, 2, 5, -1, -2, -3, 0.5, 2 ** 32 - 1, 1e300, "", "__proto__", "constructor", "length", "a/0"],
  ...[[], {}, [0], [0, 0], ["__proto__", "polluted"], ["constructor", "prototype", "polluted"], ["length"]],
  ...[
    [-7, 2 ** 32 - 1],
    ["Set", 0],
    ["Map", 1, 0],
    ["Fields", 0],
    ["Fields", 1],
    ["Date", "x"],
    ["RegExp", "("],
  ],
  ...[
    ["BigInt", "x"],
    ["Object", 1],
    ["Uint8Array", 0],
    ["ArrayBuffer", "AA=="],
    ["null", "a", 0],
  ],
].map((part) => JSON.stringify(part));

const WORDS = [
  ..."[]{}:,\"'\\\n\t #&*!|>?-\0\ud83d",
  "&a ",
  "*a",
  "<<: ",
  "!!set ",
  "---\n",
  "[".repeat(20_000),
  ...PARTS,
];

/** One change to a text. */
export type Damage = (text: string) => string;

/** Cuts, repeats or inserts a few characters. */
export const textDamage: fc.Arbitrary<Damage> = fc
  .tuple(fc.noBias(fc.nat()), fc.nat(12), fc.option(fc.constantFrom(...WORDS), { freq: 3 }), fc.nat(2))
  .map(([place, count, word, copies]) => (text) => {
    const at = place % (text.length + 1);
    return text.slice(0, at) + (word ?? text.slice(at, at + count).repeat(copies)) + text.slice(at + count);
  });

/** Replaces or removes one part of a JSON text, and leaves it JSON. */
export const jsonDamage: fc.Arbitrary<Damage> = fc
  .tuple(fc.noBias(fc.nat()), fc.noBias(fc.nat()), fc.option(fc.constantFrom(...PARTS), { freq: 4 }), fc.boolean())
  .map(([place, source, part, removes]) => (text) => {
    const parts: unknown[] = [];
    const json = JSON.parse(text, (_, value) => parts[parts.push(value) - 1]);
    const replacement = part ? JSON.parse(part) : removes ? undefined : structuredClone(parts[source % parts.length]);
    let position = 0;
    const changed = JSON.parse(JSON.stringify(json), (_, value) =>
      position++ === place % parts.length ? replacement : value,
    );
    return JSON.stringify(changed) ?? "null";
  });

interface Target {
  /** Good texts. Each try damages one of them. */
  readonly texts: readonly string[];
  /** Gets all the texts, and the position of the damaged one. */
  readonly read: (texts: string[], damaged: number) => unknown;
  readonly damage?: fc.Arbitrary<Damage>;
  readonly tries?: number;
}

/** Gives how many tries ended with a value, and how many with each error code. Throws for any other ending. */
export async function fuzz({ texts, read, damage = fc.oneof(jsonDamage, textDamage), tries = 1000 }: Target) {
  const endings: Record<string, number> = {};
  const inputs = fc
    .tuple(fc.noBias(fc.nat(texts.length - 1)), damage)
    .map(([position, change]) => ({ position, text: change(texts[position] as string) }));
  const property = fc.asyncProperty(inputs, async ({ position, text }) => {
    let ending = "value";
    try {
      await read(texts.with(position, text), position);
    } catch (error) {
      if (!(error instanceof PactError)) throw error;
      ending = error.code;
    }
    endings[ending] = (endings[ending] ?? 0) + 1;
    return !("polluted" in {}) && !("polluted" in []);
  });
  await fc.assert(property, { seed, numRuns: tries * times, endOnFailure: true });
  return endings;
}
