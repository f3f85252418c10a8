import { parseArgs } from "node:util";
import { PactError, type Pending, type Run } from "pactgraph";
import { objection, onMonday, type Work } from "./stage.ts";

const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

const day = (time: Date | number): string => new Date(time).toUTCString().slice(0, 3);

function pendingAs(pending: Pending): string {
  if (pending.kind === "timer") return `a timer until ${day(pending.dueAt)}`;
  return pending.kind === "topic" ? `the topic ${pending.topic}` : "a worker";
}

function describe(run: Run): string {
  if (run.status === "failed") return `failed, undone: [${run.undone}]\n  ${run.error.message}`;
  if (run.status !== "suspended") return run.status;
  const questions = run.waiting.map((item) => `an answer at ${item.node}`);
  return `waiting for ${[...questions, ...run.pending.map(pendingAs)].join(" or ")}`;
}

function refusal(error: unknown): string {
  if (error instanceof PactError) return error.code;
  throw error;
}

/** Starts a run. Each thing that is then done to it adds a line to the report. */
async function newWeek(work: Work, title: string) {
  const { site, page, sealed, clock, stored, started, answer, wake } = await onMonday(work);
  const lines = [`-- ${title}`, `Mon execute: ${describe(started)}`];
  const tell = (what: string, result: string): void => void lines.push(`${day(clock.now())} ${what}: ${result}`);
  return {
    pass: (days: number) => clock.advance(`${days}d`),
    sayYes: async () => tell("yes", await answer(true).then(describe, refusal)),
    resume: async () => tell("resume", describe(await wake())),
    object: async () => tell("objection", await work.deliver(sealed, stored, objection)),
    report: () => [...lines, `posts: ${site.posts().length}, slots booked: ${page.booked().length}`].join("\n"),
  };
}

async function quiet(work: Work): Promise<string> {
  const week = await newWeek(work, "a quiet week");
  await week.sayYes();
  await week.pass(2);
  await week.resume();
  await week.pass(2);
  await week.resume();
  await week.object();
  return week.report();
}

async function editorAway(work: Work): Promise<string> {
  const week = await newWeek(work, "the editor is away");
  await week.pass(2);
  await week.sayYes();
  await week.resume();
  return week.report();
}

async function outage(work: Work, objectOn: string): Promise<string> {
  const days = DAYS.indexOf(objectOn);
  if (days < 0) throw new Error(`Give --object-on one of these days: ${DAYS.join(", ")}.`);
  const week = await newWeek(work, "nobody resumes the run until Sunday");
  await week.sayYes();
  await week.pass(days);
  await week.object();
  await week.pass(6 - days);
  await week.resume();
  return week.report();
}

/** Takes a post through two different weeks, or with --object-on DAY through a third. */
export async function demo(work: Work, args: string[]): Promise<string> {
  const { "object-on": objectOn } = parseArgs({ args, options: { "object-on": { type: "string" } } }).values;
  return objectOn === undefined ? `${await quiet(work)}\n${await editorAway(work)}` : outage(work, objectOn);
}
