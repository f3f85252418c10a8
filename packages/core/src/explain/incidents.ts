// Says in words what happened between a run's steps.
import type { Incident } from "../journal/history.ts";
import type { StoredError } from "../scheduler/transition.ts";
import { isHeldBack } from "./trace.ts";

/** An incident in words. Whoever shows it decides how to set off the parts that came from outside. */
export interface Wording {
  tone: "decision" | "trouble";
  /** One line, which ends with who decided. */
  title: string;
  /** The question that was answered. */
  prompt?: string;
  error?: StoredError;
  /** One line for each thing that was moved or edited. */
  changes?: string[];
}

/**
 * Says what happened. `show` turns a stored value into text of the length that its reader has room for.
 *
 * @example
 * for (const incident of run.incidents) console.log(wordIncident(incident, String).title);
 */
export function wordIncident(incident: Incident, show: (value: unknown) => string): Wording {
  const by = incident.by === undefined ? "" : ` by ${incident.by}`;
  const subject = ("node" in incident && incident.node) || "the run";
  const decision = (title: string): Wording => ({ tone: "decision", title: title + by });
  const trouble = (what: string, error?: StoredError): Wording => ({
    tone: "trouble",
    title: `${subject} ${what}${by}`,
    ...(error && { error }),
  });
  switch (incident.type) {
    case "answered":
      return { ...decision(`${subject} answered ${show(incident.value)}`), prompt: incident.prompt };
    case "resolved":
      return decision(`${subject} resolved as ${incident.action}`);
    case "doubted":
      return trouble(isHeldBack(incident.error) ? "held back" : "in doubt", incident.error);
    case "failed":
      return trouble("failed", incident.error);
    case "received":
      return decision(`${subject} received ${show(incident.payload)} on ${incident.topic}`);
    case "undoing":
      return trouble("began to undo", incident.error);
    case "cancelled":
      return decision(incident.final ? "cancelled for good" : "cancelled");
    case "caught":
      return trouble(`took its error route → ${incident.to}`);
    case "migrated": {
      if (incident.isSameGraph) return decision("brought up to date under the same graph");
      const changes = [...incident.nodes, ...incident.keys].map(([from, to]) => `${from} → ${to ?? "(dropped)"}`);
      return { ...decision("migrated"), changes };
    }
    case "forked": {
      const changes = incident.edits.map(([key, value]) => `${key} = ${show(value)} (input)`);
      return { ...decision(`forked from ${incident.parent}`), changes };
    }
  }
}
