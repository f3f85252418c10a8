// A stretch of a run's steps, each with what happened at or after it.
import type { Incident, StoredRun } from "pactgraph";
import type { Remark, StepView } from "./api.ts";
import { clip, textOf } from "./shown.ts";

const MOST_REMARKS = 20;
const LONGEST_DETAIL = 2000;

export function timelineOf(run: StoredRun, from: number, count: number): StepView[] {
  const views: StepView[] = [];
  for (let step = from; step < from + count && step <= run.steps.length; step++) views.push(stepOf(run, step));

  const remark = (step: number, make: () => Remark): void => {
    const remarks = views[step - from]?.remarks;
    if (remarks === undefined || remarks.length > MOST_REMARKS) return;
    remarks.push(
      remarks.length < MOST_REMARKS ? make() : { tone: "plain", title: "And more, which pactgraph show lists" },
    );
  };
  for (const { step, id, reason } of run.checkpoints) {
    remark(step, () => ({ tone: "plain", title: `Checkpoint ${id}: ${clip(reason, 200)}` }));
  }
  for (const incident of run.incidents) remark(incident.afterStep, () => remarkOn(incident));
  return views;
}

function stepOf({ steps, createdAt }: StoredRun, step: number): StepView {
  // A fork is younger than the steps that it inherited.
  const start = Math.min(createdAt, steps[0]?.at ?? createdAt);
  const found = steps[step - 1];
  const { at = start, node = "", outcome, to, usage } = found ?? {};
  const elapsedMs = at - (steps[step - 2]?.at ?? start);
  return { step, at, elapsedMs, type: found?.type ?? "input", node, outcome, to, usage, remarks: [] };
}

function remarkOn(incident: Incident): Remark {
  const by = incident.by === undefined ? "" : ` by ${incident.by}`;
  const make = (tone: Remark["tone"], title: string, ...lines: string[]): Remark => ({
    tone,
    title,
    detail: lines.map((line) => clip(line, LONGEST_DETAIL)).join("\n"),
  });
  switch (incident.type) {
    case "answered": {
      const answer = textOf(incident.value);
      const title = `${incident.node} answered ${clip(answer, 24)}${by}`;
      return make("decision", title, incident.prompt, `\nAnswer: ${answer}`);
    }
    case "resolved":
      return make("decision", `${incident.node} resolved as ${incident.action}${by}`);
    case "doubted":
    case "failed": {
      const title = `${incident.node ?? "The run"} ${incident.type === "failed" ? "failed" : "is in doubt"}`;
      return make("trouble", title, `${incident.error.code}: ${incident.error.message}`);
    }
    case "caught":
      return make("trouble", `${incident.node} took its error route to ${incident.to}`);
    case "migrated": {
      const moves = [...incident.nodes, ...incident.keys].map(([from, to]) => `${from} → ${to ?? "(dropped)"}`);
      return make("decision", `Migrated${by}`, moves.join("\n"));
    }
    case "forked": {
      const edits = incident.edits.map(([key, value]) => `${key} = ${textOf(value)}`);
      return make("decision", `Forked from ${incident.parent}${by}`, ...edits);
    }
  }
}
