// Which card the pointer was last moved to. Another can come under it while it rests.

let aim: { x: number; y: number; card: Element | null } | undefined;

function cardOf({ target }: Event): Element | null {
  return (target as Element).closest(".card");
}

addEventListener("pointermove", (event) => {
  const { pageX: x, pageY: y } = event;
  if (x !== aim?.x || y !== aim.y) aim = { x, y, card: cardOf(event) };
});
for (const type of ["wheel", "touchstart", "hashchange"]) {
  addEventListener(type, () => (aim = undefined), { passive: true });
}

/** It is true only once, so that a person who has been told can click again without moving. */
export function missesAim(click: MouseEvent): boolean {
  const card = cardOf(click);
  // A click by the keyboard has no detail.
  const misses = click.detail > 0 && card !== null && card !== (aim?.card ?? card);
  if (misses) aim = undefined;
  return misses;
}
