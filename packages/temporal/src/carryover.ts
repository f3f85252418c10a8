import { restore, type Scheduler } from "pactgraph/internal";
import { upgradeSnapshot } from "./formats/format-1.ts";
import type { Carryover } from "./protocol.ts";

/** The scheduler that an execution left. */
export function schedulerOf(carried: Carryover): Scheduler {
  return restore(upgradeSnapshot(carried), carried.charter.plan);
}
