import { cpSync, mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Opener, Trial } from "./work.ts";

/** Fills a database once, and gives each trial its own copy, so that no trial finds a run cached in memory. */
export function seeded(
  fill: (file: string) => Promise<unknown>,
  open: (file: string) => Trial | Promise<Trial>,
): Opener {
  let seed: string | undefined;
  return async (file) => {
    if (seed === undefined) {
      seed = join(dirname(file), "../seed");
      mkdirSync(seed);
      await fill(join(seed, basename(file)));
    }
    cpSync(seed, dirname(file), { recursive: true });
    return open(file);
  };
}
