// The last guard for a click: it counts only for the card that the pointer was moved to.
import { useEffect, useRef, useState } from "preact/hooks";

interface Aim {
  x: number;
  y: number;
  card: Element | null;
}

function cardOf({ target }: Event): Element | null {
  return (target as Element).closest(".card");
}

/** Cards hold still, but what is above them can grow, and a settled one can be cleared away. */
export function useAim(): { missed: boolean; check(event: MouseEvent): void } {
  const aim = useRef<Aim | undefined>(undefined);
  const [missed, setMissed] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    const onMove = (event: PointerEvent): void => {
      const { pageX: x, pageY: y } = event;
      if (x !== aim.current?.x || y !== aim.current.y) aim.current = { x, y, card: cardOf(event) };
    };
    const forget = (): void => {
      aim.current = undefined;
    };
    addEventListener("pointermove", onMove, options);
    addEventListener("wheel", forget, options);
    addEventListener("touchstart", forget, options);
    return () => listening.abort();
  }, []);

  function check(event: MouseEvent): void {
    const card = cardOf(event);
    const meant = aim.current?.card ?? card;
    // A click by the keyboard has no detail.
    const misses = event.detail > 0 && card !== null && card !== meant;
    setMissed(misses);
    if (!misses) return;
    aim.current = undefined;
    event.preventDefault();
    event.stopPropagation();
  }
  return { missed, check };
}
