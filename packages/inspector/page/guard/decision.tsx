// The button of every decision. An action sends nothing for a press that has not passed through one.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonProps } from "../parts.tsx";
import { missesAim } from "./aim.ts";
import { latestPress, PAIR_MS, type Press, refusal, refuseRepeat } from "./presses.ts";
import { afterChanges, isOnScreen, watchStillness } from "./stillness.ts";

/** While it would refuse a click it is `aria-disabled`, which leaves the focus where it is. */
export function Decision(props: ButtonProps) {
  const button = useRef<HTMLButtonElement>(null);
  const wasStill = useRef<(by: number) => boolean>(() => false);
  const [wait, setWait] = useState<"moving" | "clicked" | undefined>("moving");
  useLayoutEffect(() => {
    wasStill.current = watchStillness(button.current as HTMLButtonElement);
    return afterChanges(() => {
      const [now, press] = [performance.now(), latestPress()];
      const followsClick = press && press.key === undefined && now - press.lastAt < PAIR_MS;
      const next = !wasStill.current(now) ? "moving" : followsClick ? "clicked" : undefined;
      setWait(next);
      return next === undefined;
    });
  }, []);

  function admits(click: MouseEvent): boolean {
    const [press, pressed] = [latestPress() as Press, button.current as HTMLButtonElement];
    if (press.isSecond) {
      refuseRepeat(press);
    } else if (missesAim(click) || !wasStill.current(press.event.timeStamp)) {
      refusal.set("This has just appeared or moved, so nothing was decided. Read it, and press again.");
    } else if (!isOnScreen(pressed)) {
      pressed.scrollIntoView({ block: "center" });
      refusal.set("This was out of sight, so nothing was decided. Read it, and press again.");
    } else {
      press.isAdmitted = true;
    }
    return press.isAdmitted === true;
  }
  return <Button {...props} guard={{ button, wait, admits }} />;
}
