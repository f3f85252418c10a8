import { allFrames, type GraphFrame } from "../scheduler/frame.ts";
import type { Forked } from "./record.ts";
import type { RunState } from "./run-state.ts";

/** Turns a copy of a run into a run of its own. Nothing that was decided for the parent's future carries over. */
export function applyFork(state: RunState, { token, edits, repeats }: Forked): void {
  state.token = token;
  state.repeats = new Set([...(state.repeats ?? []), ...repeats]);
  state.scheduler.forgive();
  for (const [number, frame] of allFrames(state.scheduler.root).entries()) {
    if (frame.type === "graph") {
      for (const [key, value] of edits) applyEdit(frame, key, value);
    } else if (frame.type === "visit") {
      frame.cleared = false;
      if (frame.answer === undefined) frame.question = undefined;
      if (frame.intent) frame.intent = { ...frame.intent, id: `d-${token.slice(-12)}-${number}` };
    }
  }
}

/** An edit also reaches the open subgraphs that share the key, and replaces what they had written to it. */
function applyEdit(frame: GraphFrame, key: string, value: unknown): void {
  const { reads, writes } = frame.node;
  if (frame.parent && !(frame.begun && [...reads, ...writes].some((use) => use.key === key))) return;
  frame.scope.set(key, { value, origin: "input" });
  frame.handed?.delete(key);
}
