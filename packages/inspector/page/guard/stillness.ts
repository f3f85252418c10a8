// Tells whether a button, and the form that it decides on, have been there unchanged for long enough to be seen.

/** Longer than it takes a person to stop a click that is under way. */
const STILL_MS = 500;

let wheeledAt = -Infinity;
let returns = 0;
addEventListener("wheel", ({ timeStamp }) => (wheeledAt = timeStamp), { passive: true });
document.addEventListener("visibilitychange", () => returns++);

function sightOf(button: HTMLButtonElement) {
  const { x, y } = button.getBoundingClientRect();
  let scrolled = 0;
  for (let box = button.parentElement; box; box = box.parentElement) scrolled += box.scrollTop + box.scrollLeft;
  const isCovered = document.querySelector("dialog[open]") !== button.closest("dialog");
  return {
    place: `${Math.round(x)} ${Math.round(y)}`,
    scrolled,
    height: document.documentElement.scrollHeight,
    content: `${returns} ${isCovered} ${(button.form ?? button).textContent}`,
  };
}

/** Gives a function that looks at the button again, and says whether it had come to rest by a given time. */
export function watchStillness(button: HTMLButtonElement): (by: number) => boolean {
  let seen: ReturnType<typeof sightOf> | undefined;
  let changedAt = 0;
  return (by) => {
    const [now, sight] = [performance.now(), sightOf(button)];
    // Tab, a screen reader and voice control scroll to the button that they are about to press.
    const isSought = sight.scrolled !== seen?.scrolled && sight.height === seen?.height && now - wheeledAt > STILL_MS;
    if (sight.content !== seen?.content || (sight.place !== seen.place && !isSought)) changedAt = now;
    seen = sight;
    return by - changedAt >= STILL_MS;
  };
}

/** Any part of its form will do, since Enter in the first field of a long one presses the button at its end. */
export function isOnScreen(button: HTMLButtonElement): boolean {
  const { top, bottom } = (button.form ?? button).getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

const changes = new EventTarget();
const announce = (): boolean => changes.dispatchEvent(new Event("change"));
new MutationObserver(announce).observe(document, {
  subtree: true,
  childList: true,
  characterData: true,
  attributes: true,
});
for (const type of ["scroll", "resize", "input", "visibilitychange", "pointerup", "click"]) {
  addEventListener(type, announce, true);
}

/** Calls `look` at the frame after anything that may move a button, and at each frame until it returns true. */
export function afterChanges(look: () => boolean): () => void {
  let frame = 0;
  function wake(): void {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      if (!look()) wake();
    });
  }
  wake();
  changes.addEventListener("change", wake);
  return () => {
    changes.removeEventListener("change", wake);
    cancelAnimationFrame(frame);
  };
}
