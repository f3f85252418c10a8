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
  switch (incident.type) {
    case "answered":
      return { tone: "decision", title: `${subject} answered ${show(incident.value)}${by}`, prompt: incident.prompt };
    case "resolved":
      return { tone: "decision", title: `${subject} resolved as ${incident.action}${by}` };
    case "doubted": {
      const { error } = incident;
      return { tone: "trouble", title: `${subject} ${isHeldBack(error) ? "held back" : "in doubt"}${by}`, error };
    }
    case "failed":
      return { tone: "trouble", title: `${subject} failed${by}`, error: incident.error };
    case "received":
      return { tone: "decision", title: `${subject} received ${show(incident.payload)} on ${incident.topic}${by}` };
    case "undoing":
      return {
        tone: "trouble",
        title: `${subject} began to undo${by}`,
        ...(incident.error && { error: incident.error }),
      };
    case "cancelled":
      return { tone: "decision", title: `cancelled${incident.final ? " for good" : ""}${by}` };
    case "caught":
      return { tone: "trouble", title: `${subject} took its error route → ${incident.to}` };
    case "migrated": {
      if (incident.isSameGraph) return { tone: "decision", title: `brought up to date under the same graph${by}` };
      const changes = [...incident.nodes, ...incident.keys].map(([from, to]) => `${from} → ${to ?? "(dropped)"}`);
      return { tone: "decision", title: `migrated${by}`, changes };
    }
    case "forked": {
      const changes = incident.edits.map(([key, value]) => `${key} = ${show(value)} (input)`);
      return { tone: "decision", title: `forked from ${incident.parent}${by}`, changes };
    }
  }
}
