import { PactError } from "../errors.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { type OpenItem, openItems } from "../scheduler/status.ts";
import { list, quote } from "../wording.ts";
import type { ResumeOptions } from "./options.ts";

export type Decisions = Pick<ResumeOptions, "answers" | "resolutions">;

/** What the run waits for, by id. Throws `answer_stale` if a decision is for anything else. */
export function matchOpenItems(
  { root }: Scheduler,
  { answers = {}, resolutions = {} }: Decisions,
): Map<string, OpenItem> {
  const open = new Map(openItems(root).map((found) => [found.item.id, found]));
  for (const [kind, given, what] of [
    ["question", answers, "open question"],
    ["in-doubt", resolutions, "visit in doubt"],
  ] as const) {
    const stale = Object.keys(given).find((id) => open.get(id)?.item.kind !== kind);
    if (stale === undefined) continue;
    const ids = [...open.values()].filter(({ item }) => item.kind === kind).map(({ item }) => item.id);
    const cause = `This run has no ${what} with the id ${quote(stale)}: it is unknown, or has been settled.`;
    throw new PactError("answer_stale", `${cause} Nothing was recorded. Open now: ${list(ids)}.`);
  }
  return open;
}
