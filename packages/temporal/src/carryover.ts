import { type RunSnapshot, restore, Scheduler, snapshotOf } from "pactgraph/internal";
import type { Carryover } from "./protocol.ts";

/** The scheduler that an execution left. What an earlier release's snapshot lacks is as it is in a new run. */
export function schedulerOf({ charter: settings, admission, snapshot }: Carryover): Scheduler {
  const { plan, token, maxTokens } = settings;
  const choices = admission?.choices ?? [];
  const fresh = { ...snapshotOf(new Scheduler(plan, { token, choices, input: [] })), mayHoldFailure: true };
  return restore({ ...fresh, ...snapshot, root: withWaits(snapshot.root), token, maxTokens, choices }, plan);
}

/** In the first release a visit had a `question` in place of a `wait`, and no time at which it was asked. */
function withWaits(frame: RunSnapshot["root"]): RunSnapshot["root"] {
  const { question } = frame.own as { question?: { id: string; prompt: string } };
  const own = question ? { ...frame.own, wait: { ...question, since: Date.now() } } : frame.own;
  return { ...frame, own, children: frame.children.map(withWaits) };
}
