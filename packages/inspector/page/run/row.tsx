// One row of a run's history, in the timeline or among a node's visits.
import type { StepView } from "../../src/api.ts";
import { count, duration, time } from "../format.ts";
import { Text } from "../show/text.tsx";

export function titleOf({ type, node }: StepView): string {
  return type === "input" ? "Input" : type === "forked" ? "Fork" : node;
}

function routeOf({ type, kind, outcome, to, note, isUndone }: StepView): string {
  const onward = `${to === undefined ? "" : ` → ${to}`}${isUndone ? ", undone" : ""}`;
  if (type === "input") return "the run starts";
  if (type === "forked") return note === undefined ? "no edits" : `edited ${note}`;
  if (type === "held") return `held back: ${note}`;
  if (type === "failed" || type === "doubted") return `${type === "failed" ? "failed" : "in doubt"}: ${note}${onward}`;
  return `${kind === "race" ? "won by " : type === "join" ? "joined, " : ""}${outcome}${onward}`;
}

export function Row({ step, item }: { step: StepView; item?: string | undefined }) {
  const { id, type, node, usage, at, durationMs } = step;
  return (
    <>
      <span class={`number ${type}`}>{id}</span>
      <strong>{titleOf(step)}</strong>
      <small title={time(at)}>{node !== "" && duration(durationMs)}</small>
      <span class={`route ${type}`}>
        <Text>{item === undefined ? routeOf(step) : `${item}: ${routeOf(step)}`}</Text>
      </span>
      <small>{usage && count(usage.inputTokens + usage.outputTokens, "token")}</small>
    </>
  );
}
