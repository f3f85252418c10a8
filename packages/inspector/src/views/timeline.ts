// A run's rows: its steps, its failed visits and the edits of a fork, each with what happened at or after it.
import { type Incident, PactError, type StoredRun } from "pactgraph";
import { isHeldBack, nodeAt, type Traced, wordIncident } from "pactgraph/explain";
import type { Remark, RowWindow, StepView } from "../api.ts";
import { brief, clip, textOf } from "../show/text.ts";
import { kindOf } from "./diagram.ts";

/** A window has three of these, with the wanted row in the second. */
const BLOCK = 50;
const MOST_REMARKS = 20;
const LONGEST_DETAIL = 2000;

export interface Row {
  readonly id: string;
  readonly step: number;
  /** Nothing for the input. */
  readonly visit: Traced | undefined;
  readonly incidents: Incident[];
}

export class Timeline {
  readonly rows: Row[] = [{ id: "0", step: 0, visit: undefined, incidents: [] }];
  readonly #run: StoredRun;
  readonly #byId = new Map<string, Row>();

  constructor(run: StoredRun, visits: readonly Traced[]) {
    this.#run = run;
    let between = 0;
    for (const visit of visits) {
      between = visit.type === "step" ? 0 : between + 1;
      const id = between === 0 ? `${visit.step}` : `${visit.step}.${between}`;
      this.rows.push({ id, step: visit.step, visit, incidents: [] });
    }
    for (const row of this.rows) this.#byId.set(row.id, row);
    let place = 0;
    for (const incident of run.incidents) {
      while ((this.rows[place]?.step ?? Infinity) < incident.afterStep) place++;
      const next = this.rows[place + 1];
      if (next?.step === incident.afterStep && isRowOf(next.visit as Traced, incident)) place++;
      this.rows[place]?.incidents.push(incident);
    }
  }

  /** Throws `position_not_found`. */
  row(id: string): Row {
    const row = this.#byId.get(id);
    if (row) return row;
    const steps = `Its steps go from 0 to ${this.#run.steps.length}.`;
    throw new PactError("position_not_found", `The run has no step ${JSON.stringify(id)}. ${steps}`);
  }

  /** The rows around one that is given by its id, or by its place among those that match. By default, the last. */
  window(filter: string, around: string | number | undefined): RowWindow {
    const rows = this.#matching(filter);
    const found = typeof around === "string" ? rows.findIndex(({ id }) => id === around) : (around ?? -1);
    const place = found < 0 || found >= rows.length ? rows.length - 1 : found;
    const from = Math.max(0, Math.floor(place / BLOCK) - 1) * BLOCK;
    return { total: rows.length, from, rows: rows.slice(from, from + 3 * BLOCK).map((row) => this.view(row)) };
  }

  usesModel({ visit }: Row): boolean {
    const node = visit && visit.type !== "forked" ? nodeAt(this.#run.plan, visit.node) : undefined;
    return node?.type === "visit" && node.contract.requiredCapabilities.some(({ kind }) => kind === "model");
  }

  /** The rows whose path holds the filter as whole names, of which the last may be unfinished. A `*` is any name. */
  #matching(filter: string): Row[] {
    const wanted = filter.trim().toLowerCase().split("/").filter(Boolean);
    if (wanted.length === 0) return this.rows;
    const fits = (name: string | undefined, index: number): boolean => {
      const part = wanted[index] as string;
      const isUnfinished = index === wanted.length - 1 && !/^\d+$/.test(part) && !filter.endsWith("/");
      return name !== undefined && (part === "*" || (isUnfinished ? name.startsWith(part) : name === part));
    };
    return this.rows.filter(({ visit }) => {
      const names = visit?.node.toLowerCase().split("/") ?? [];
      return names.some((_, start) => wanted.every((_, index) => fits(names[start + index], index)));
    });
  }

  view({ id, step, visit, incidents }: Row): StepView {
    const { steps, createdAt, plan, checkpoints } = this.#run;
    // A fork is younger than the steps that it inherited.
    const start = Math.min(createdAt, this.rows[1]?.visit?.startedAt ?? createdAt);
    const { node = "", usage, startedAt = start, endedAt: at = start } = visit ?? {};
    const own = visit?.type === "step" ? steps[step - 1] : undefined;
    const isHeld = visit?.type === "doubted" && visit.error !== undefined && isHeldBack(visit.error);
    const planned = nodeAt(plan, node);
    const edits = incidents.flatMap((incident) => (incident.type === "forked" ? incident.edits : []));
    const marks = checkpoints.filter((mark) => own && mark.step === step);
    const remarks = [
      ...marks.map(({ id, reason }): Remark => ({ tone: "plain", title: `Checkpoint ${id}: ${clip(reason, 200)}` })),
      ...incidents
        .filter(({ type }) => !["failed", "doubted", "caught"].includes(type))
        .slice(0, MOST_REMARKS + 1)
        .map(remarkOn),
    ];
    if (remarks.length > MOST_REMARKS) {
      remarks.splice(MOST_REMARKS, Infinity, { tone: "plain", title: "And more, which pactgraph show lists" });
    }
    return {
      id,
      step,
      at,
      durationMs: at - startedAt,
      type: own?.type ?? (isHeld ? "held" : (visit?.type as StepView["type"])) ?? "input",
      node,
      kind: planned && kindOf(planned),
      outcome: own?.outcome,
      to: own?.to ?? visit?.to,
      note: visit?.error?.code ?? (edits.map(([key]) => key).join(", ") || undefined),
      usage,
      isUndone: visit?.isUndone ?? false,
      remarks,
    };
  }
}

function isRowOf({ type, node }: Traced, incident: Incident): boolean {
  if (incident.type === "forked") return type === "forked";
  return (
    "node" in incident && incident.node === node && type === (incident.type === "caught" ? "failed" : incident.type)
  );
}

function remarkOn(incident: Incident): Remark {
  const { tone, title, prompt, error, changes = [] } = wordIncident(incident, brief);
  const lines = [
    ...(incident.type === "answered" ? [`${prompt}`, `\nAnswer: ${textOf(incident.value)}`] : []),
    ...(incident.type === "received" ? [textOf(incident.payload)] : []),
    ...(incident.type === "migrated" ? changes : []),
    ...(error ? [`${error.code}: ${error.message}`] : []),
  ];
  return { tone, title, detail: lines.map((line) => clip(line, LONGEST_DETAIL)).join("\n") };
}
