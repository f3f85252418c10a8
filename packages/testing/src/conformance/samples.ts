// What the cases store.
import type { AppendOptions, Journal, JournalRecord } from "pactgraph/store";

/** Cases by name. Each is given an empty journal. */
export type Cases = Readonly<Record<string, (journal: Journal) => Promise<void>>>;

export const RUNNING: AppendOptions = { sync: false, status: "running" };

/** A time of today's size, which a 32-bit column cannot hold. */
export const EPOCH = 1_800_000_000_000;

/** Names that a store may mangle, or take for one another. */
export const ODD_NAMES: readonly string[] = [
  ...["", " ", "__proto__", "constructor", "a", "A", "a ", "a\0", "a\0b", "a\\u0000", "1", "01", "1.0", "null"],
  ...["'; DROP TABLE runs; --", '"', "\\", "%", "_", "$1", "../a", "a\r\nb", "\u00e9", "e\u0301", "実行", "🙂"],
  ...["\ud800", "\udc00", "\ufffd", "long".repeat(250)],
];

export function storableValues(): unknown[] {
  const arrays = [Uint8Array, Uint8ClampedArray, Uint16Array, Uint32Array, Int8Array, Int16Array, Int32Array];
  return [
    ...[undefined, null, true, false, 0, -0, 0.1 + 0.2, 5e-324, Number.MAX_VALUE, Number.NaN, Infinity, -Infinity],
    ...[0n, -(2n ** 80n), new Date(EPOCH + 1), new Date(-1), "x".repeat(2 ** 20), ...ODD_NAMES],
    ...[...arrays, Float32Array, Float64Array].map((Type) => new Type([0, 1, 127])),
    ...[new BigInt64Array([-1n]), new BigUint64Array([2n ** 63n]), new Uint8Array()],
    ...[[], {}, [undefined, [null]], { absent: undefined }, Object.assign(Object.create(null), { bare: true })],
    Object.fromEntries(ODD_NAMES.map((name, index) => [name, { index }])),
    new Map<unknown, unknown>([
      [{ id: 1 }, new Set([1n, "1", 1])],
      [undefined, new Map([[Number.NaN, new Date(0)]])],
    ]),
  ];
}

export function record(number: number, value: unknown = number): JournalRecord {
  return { type: "finished", at: EPOCH + number, node: "step", outcome: "done", changes: [{ key: "value", value }] };
}

/** The records numbered from `first` up to, but without, `end`. */
export function records(first: number, end: number): JournalRecord[] {
  return Array.from({ length: end - first }, (_, index) => record(first + index));
}
