// Which messages a run has taken. One that was on its way to a visit which is then dropped is unread again.
import { allFrames, type Frame, type VisitFrame } from "./frame.ts";
import type { RunState } from "./run-state.ts";
import type { Message } from "./transition.ts";

/** A run refuses a message once it has this many that it has not taken. */
export const MOST_UNREAD = 10_000;

export function take(run: RunState, frame: VisitFrame, { topic, seq, sentAt, payload }: Message): void {
  frame.answer = { value: payload, at: sentAt, seq };
  const before = run.taken?.get(topic) ?? { seq: 0, count: 0 };
  run.taken ??= new Map();
  run.taken.set(topic, { seq: Math.max(seq, before.seq), count: before.count + 1 });
  if (seq <= before.seq) run.returned = run.returned.filter((message) => message.seq !== seq);
}

/** For a frame that will never go on. A message whose `apply` has failed stays taken, or it would fail for ever. */
export function returnMessagesIn(run: RunState, dropped: Frame): void {
  if (run.taken === undefined) return;
  for (const frame of allFrames(dropped)) {
    if (frame.type !== "visit" || frame.outcome !== undefined || frame.failure) continue;
    const { answer, node } = frame;
    const taken = node.topic === undefined ? undefined : run.taken.get(node.topic);
    if (answer?.seq === undefined || node.topic === undefined || taken === undefined) continue;
    const message = { topic: node.topic, seq: answer.seq, sentAt: answer.at, payload: answer.value };
    run.taken.set(node.topic, { ...taken, count: taken.count - 1 });
    run.returned = [...run.returned, message].sort((a, b) => a.seq - b.seq);
    frame.answer = undefined;
  }
}
