import { allFrames, childrenOf, type Frame } from "../scheduler/frame.ts";
import type { Forked } from "./record.ts";
import type { RunState } from "./run-state.ts";

/** Turns a copy of a run into a run of its own. Nothing that was decided for the parent's future carries over. */
export function applyFork(state: RunState, { token, edits, repeats }: Forked): void {
  state.token = token;
  state.repeats = new Set([...(state.repeats ?? []), ...repeats]);
  state.scheduler.forgive();
  for (const [key, value] of edits) applyEdit(state.scheduler.root, key, value);
  for (const [number, frame] of allFrames(state.scheduler.root).entries()) {
    if (frame.type !== "visit") continue;
    frame.cleared = false;
    if (frame.answer === undefined) frame.question = undefined;
    if (frame.intent) frame.intent = { ...frame.intent, id: `d-${token.slice(-12)}-${number}` };
  }
}

/** An edit goes down as far as its key is shared, and replaces the writes to it that still wait for a join. */
function applyEdit(frame: Frame, key: string, value: unknown): void {
  if (frame.type === "visit" || !frame.begun) return;
  const { node } = frame;
  if (node.type === "map" && node.as === key) return;
  if (frame.parent && ![...node.reads, ...node.writes].some((use) => use.key === key)) return;
  if (frame.type === "graph") {
    frame.scope.set(key, { value, origin: "input" });
    frame.handed?.delete(key);
  } else {
    frame.results = frame.results.map((writes) => writes?.filter((write) => write.key !== key));
  }
  for (const child of childrenOf(frame)) applyEdit(child, key, value);
}
