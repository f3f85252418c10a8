// Where each value of a parsed YAML text stands, and how many values its aliases stand for.
import { EVENT_ID, type Event, getScalarValue, type ScalarEvent } from "js-yaml";

/** A long text counts as one more value for each this many characters. */
const CHARACTERS_PER_VALUE = 64;

export class Outline {
  /** How many values the text would have with every alias written out. */
  readonly size: number;
  readonly #text: string;
  readonly #events: readonly Event[];
  /** By the index of a value's first event: the index after its last, and for an alias that of its anchor. */
  readonly #ends: Int32Array;
  readonly #anchors = new Map<number, number>();
  readonly #children = new Map<number, Map<string, { start: number; value: number }>>();
  #lineEnds: number[] | undefined;

  constructor(text: string, events: readonly Event[]) {
    this.#text = text;
    this.#events = events;
    this.#ends = Int32Array.from(events, (_, index) => index + 1);
    const sizes = new Float64Array(events.length);
    const named = new Map<string, number>();
    const open: { index: number; before: number }[] = [];
    let size = 0;
    for (const [index, event] of events.entries()) {
      if (event.type === EVENT_ID.POP) {
        const closed = open.pop() as (typeof open)[number];
        this.#ends[closed.index] = index + 1;
        sizes[closed.index] = size - closed.before;
      } else if (event.type === EVENT_ID.ALIAS) {
        const anchor = named.get(text.slice(event.anchorStart, event.anchorEnd)) ?? index;
        this.#anchors.set(index, anchor);
        size += sizes[anchor] || 1;
      } else {
        if ("anchorStart" in event && event.anchorStart >= 0)
          named.set(text.slice(event.anchorStart, event.anchorEnd), index);
        if (event.type !== EVENT_ID.SCALAR) open.push({ index, before: size });
        const length = event.type === EVENT_ID.SCALAR ? event.valueEnd - event.valueStart : 0;
        sizes[index] = 1 + Math.floor(length / CHARACTERS_PER_VALUE);
        size += sizes[index];
      }
    }
    this.size = size;
  }

  /** The line, from 1, of the key or item at a path. Where the path leads nowhere, that of the last step it could take. */
  lineOf(path: readonly string[]): number {
    let value = 1;
    let offset = this.#offsetOf(value);
    for (const step of path) {
      const child = this.#childrenOf(this.#anchors.get(value) ?? value).get(step);
      if (child === undefined) break;
      if (this.#offsetOf(child.start) >= 0) offset = this.#offsetOf(child.start);
      value = child.value;
    }
    this.#lineEnds ??= Array.from(this.#text.matchAll(/\n/g), ({ index }) => index);
    let [low, high] = [0, this.#lineEnds.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#lineEnds[middle] as number) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  }

  /** -1 for a value that is left empty. */
  #offsetOf(index: number): number {
    const event = this.#events[index];
    if (event?.type === EVENT_ID.SCALAR) return event.valueStart;
    if (event?.type === EVENT_ID.ALIAS) return event.anchorStart;
    return event && "start" in event ? event.start : -1;
  }

  #childrenOf(parent: number): ReadonlyMap<string, { start: number; value: number }> {
    const known = this.#children.get(parent);
    if (known) return known;
    const children = new Map<string, { start: number; value: number }>();
    const isMapping = this.#events[parent]?.type === EVENT_ID.MAPPING;
    for (let start = parent + 1; start < (this.#ends[parent] ?? 0) - 1; ) {
      const event = this.#events[start] as ScalarEvent;
      const value = isMapping ? (this.#ends[start] as number) : start;
      if (!isMapping) children.set(String(children.size), { start, value });
      else if (event.type === EVENT_ID.SCALAR) children.set(getScalarValue(this.#text, event), { start, value });
      start = this.#ends[value] as number;
    }
    this.#children.set(parent, children);
    return children;
  }
}
