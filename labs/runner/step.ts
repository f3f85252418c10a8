import { test } from "vitest";

declare module "vitest" {
  interface TaskMeta {
    hint?: string;
  }
}

/** The test for one step of a chapter. The reader sees `hint` while this is the first step that fails. */
export function step(name: string, hint: string, check: () => void | Promise<void>): void {
  test(name, ({ task }) => {
    task.meta.hint = hint;
    return check();
  });
}
