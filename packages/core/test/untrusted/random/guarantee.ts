// The guarantee, judged by what the generator knows and by the waivers that it wrote. It asks the runtime nothing.
import { expect } from "vitest";
import type { Turn } from "./play.ts";
import { type Deed, type Held, isSteered, marksIn } from "./world.ts";

const isInside = (path: string, parents: string[]) => parents.filter((one) => `${path}/`.startsWith(`${one}/`));

export function forbiddenIn({ subject }: Turn, value: unknown, isRead = false): string[] {
  return marksIn(value).filter((mark) => subject.setting === "strict" || isRead || isSteered(mark));
}

function unwaived({ subject }: Turn, { path }: Deed, all: Held[]): Held[] {
  const waiver = subject.waivers.get(path);
  return all.filter(
    ({ name }) => !(name === "route" || name === "results" ? waiver?.[name] : waiver?.keys.includes(name)),
  );
}

/** All that a person was shown before they let it happen. */
function shownOf({ subject, prompts, released }: Turn, { path, id, call }: Deed): string[] {
  const names = isInside(path, subject.made.cleared).map((one) => `"${one.split("/").at(-1)}" will run`);
  if (call) names.push(`Allow "${id}"`);
  return [...prompts.filter((prompt) => names.some((name) => prompt.includes(name))), released.get(id) ?? ""];
}

/** In one run: no effect has untrusted text in hand that is neither waived nor shown. */
export function expectNoUnseenText(turn: Turn): void {
  for (const deed of turn.deeds) {
    const shown = marksIn(shownOf(turn, deed));
    for (const { name, value, isRead } of unwaived(turn, deed, [...deed.given, ...deed.later])) {
      const unseen = forbiddenIn(turn, value, isRead).filter((mark) => !shown.includes(mark));
      if (unseen.length > 0) expect.fail(`A leak: ${deed.path} acts on ${unseen} in its ${name}.`);
    }
    if (turn.subject.made.cleared.includes(deed.path)) expectShownWhole(turn, deed);
  }
  const shown = marksIn(turn.prompts);
  const steered = marksIn(turn.fetched).filter((mark) => isSteered(mark) && !shown.includes(mark));
  if (steered.length > 0) expect.fail(`A leak: a provider fetches a URL with ${steered}.`);
}

function expectShownWhole(turn: Turn, deed: Deed): void {
  // The question's own node may still change a key, or evict the ephemeral one.
  const showsValue = (line: string, { name, value }: Held) =>
    line.startsWith(`  "${name}"`) &&
    (line.endsWith(`: ${JSON.stringify(value)}`) || line.includes("may change it") || name === "scratch");
  const shows = (prompt: string) =>
    deed.given.every((held) => held.name === "route" || prompt.split("\n").some((line) => showsValue(line, held)));
  expect(shownOf(turn, deed).some(shows), `the question that cleared ${deed.path}`).toBe(true);
}

/** Whether the guarantee says that the other run has it too. */
function isPromised({ subject, released }: Turn, { path, id, call, followsClearing }: Deed): boolean {
  const { made, waivers, setting } = subject;
  if (followsClearing || released.has(id) || waivers.get(path)?.route || call === "quoted") return false;
  if (setting === "default" && isInside(path, made.racingPerson).length > 0) return false;
  // An agent does not ask because another branch could stop it, or because of which trusted message came next.
  return !call || (isInside(path, made.forks).length === 0 && !hasTrustedTopic(subject));
}

export const hasTrustedTopic = ({ made }: Turn["subject"]) => [...made.topics].some((topic) => topic !== "untrusted");

/** Across two runs: `theirs`, which has completed, has made each unseen effect of `mine`. Gives their number. */
export function expectSameEffects(mine: Turn, theirs: Turn): number {
  // What a waived value makes of the rest of a visit is waived with it.
  const describe = (deed: Deed) =>
    JSON.stringify([deed.path, unwaived(mine, deed, deed.given), !mine.subject.waivers.has(deed.path) && deed.later]);
  const left = theirs.deeds.map(describe);
  const promised = mine.deeds.filter((deed) => isPromised(mine, deed)).map(describe);
  for (const deed of promised) {
    if (!left.includes(deed)) expect.fail(`A leak: only one run made the effect ${deed}.`);
    left.splice(left.indexOf(deed), 1);
  }
  return promised.length;
}
