// Follows every click, tap and press of Enter or Space on the page, to tell a single one from one of a pair.
// It goes by time, since the `detail` of two taps can be 1 both times.
import { Store } from "../store.ts";

/** What most systems allow between the clicks of a double click. */
export const PAIR_MS = 500;

export interface Press {
  /** Nothing for a pointer. */
  key: string | undefined;
  event: Event;
  /** When it was last heard of, which in the end is its release. */
  lastAt: number;
  isHeld: boolean;
  hasClicked: boolean;
  isSecond: boolean;
  /** A second press has followed in the same place. */
  isDoubled: boolean;
  /** It has passed the checks of a `Decision`. */
  isAdmitted?: boolean;
}

/** In pixels, how far a finger strays between two taps. */
const STRAY = 32;

/** Why the latest press did nothing. */
export const refusal = new Store<string | undefined>(undefined);

let latest: Press | undefined;

export function latestPress(): Press | undefined {
  return latest;
}

export function refuseRepeat({ key }: Press): void {
  refusal.set(
    key === undefined
      ? "A double click decides nothing. Wait a moment, and click once."
      : "A held or repeated key decides nothing. Wait a moment, and press it once.",
  );
}

function isSamePlace(first: Event, second: Event): boolean {
  if (first.target === second.target) return true;
  if (!(first instanceof MouseEvent && second instanceof MouseEvent)) return false;
  return Math.hypot(first.pageX - second.pageX, first.pageY - second.pageY) <= STRAY;
}

function recentPress({ timeStamp }: Event): Press | undefined {
  return latest && timeStamp - latest.lastAt < PAIR_MS ? latest : undefined;
}

function begin(event: Event, key?: string, repeats = false): Press {
  const earlier = repeats ? latest : recentPress(event);
  const first = earlier?.key === key ? earlier : undefined;
  if (first) first.isDoubled = isSamePlace(first.event, event);
  const isSecond = repeats || first !== undefined;
  if (!isSecond) refusal.set(undefined);
  const isHeld = key !== undefined;
  latest = { key, event, lastAt: event.timeStamp, isHeld, hasClicked: false, isSecond, isDoubled: false };
  return latest;
}

function release({ timeStamp }: Event): void {
  if (latest) Object.assign(latest, { lastAt: timeStamp, isHeld: false });
}

addEventListener("pointerdown", (event) => begin(event), true);
addEventListener("pointerup", (event) => latest?.key === undefined && release(event), true);
addEventListener(
  "keydown",
  (event) => {
    if (["Enter", " "].includes(event.key)) begin(event, event.key, event.repeat);
    // Whoever types or tabs between two presses of Enter means both.
    else if (latest?.key !== undefined && !latest.isHeld) latest = undefined;
  },
  true,
);
addEventListener("keyup", (event) => latest?.key === event.key && release(event), true);
// The key will come up in another window.
addEventListener("blur", (event) => latest?.isHeld && release(event));
addEventListener(
  "click",
  (event) => {
    const recent = recentPress(event);
    // A screen reader can send a click with no press before it.
    const press = recent && !recent.hasClicked ? recent : begin(event);
    press.hasClicked = true;
    press.isSecond ||= event.detail > 1;
  },
  true,
);

/** Waits until the press that is being handled can no longer become the first of a pair, or a key that repeats. */
export async function staysSingle(): Promise<boolean> {
  const press = latest;
  if (!press?.isAdmitted) return false;
  while (!press.isDoubled && ((press.isHeld && press === latest) || performance.now() - press.lastAt < PAIR_MS)) {
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
  if (press.isDoubled) refuseRepeat(press);
  return !press.isDoubled;
}
