import { execute, memoryJournal, type Run, resume, type Sealed, type SendOptions } from "pactgraph";
import { fakeClock } from "pactgraph/testing";
import { memorySite, type Site } from "../ch07/site.ts";
import { openQuestion } from "../ch07/stage.ts";
import { type FrontPage, frontPage } from "./front-page.ts";

export type Schedule = Sealed<{ draft: string; publishAt: Date }>;

/** What the legal department's webhook posts. It posts an event again until it has had a reply. */
export interface Objection {
  id: string;
  reason: string;
}

/** What the chapter's pipeline.ts exports. */
export interface Work {
  schedule(site: Site, page: FrontPage): Schedule;
  deliver(sealed: Schedule, to: SendOptions, objection: Objection): Promise<"sent" | "late">;
}

export const MONDAY = new Date("2030-01-07T09:00Z");
export const FRIDAY = new Date("2030-01-11T09:00Z");
export const input = { draft: "Monads chain computations.", publishAt: FRIDAY };
export const objection: Objection = { id: "evt_1", reason: "The quote is not cleared." };

/** Starts a run on Monday, for a post that is due on Friday. It waits for the editor. */
export async function onMonday({ schedule }: Pick<Work, "schedule">) {
  const site = memorySite();
  const page = frontPage();
  const sealed = schedule(site, page);
  const clock = fakeClock(MONDAY);
  const stored = { runId: "monads", journal: memoryJournal(), clock };
  const started = await execute(sealed, input, stored);
  const asked = openQuestion(started);

  const answer = (value: boolean): Promise<Run> => resume(sealed, { ...stored, answers: { [asked]: { value } } });
  const wake = (): Promise<Run> => resume(sealed, stored);
  return { site, page, sealed, clock, stored, started, answer, wake };
}
