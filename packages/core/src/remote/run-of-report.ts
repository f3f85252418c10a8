// Makes a `Run` of what a distant scheduler has reported.

import type { Run } from "../driver/options.ts";
import { callKey, visitKey } from "../journal/keys.ts";
import type { Waiting } from "../scheduler/status.ts";
import { reviveError } from "../scheduler/transition.ts";
import { toFields } from "../state/containers.ts";
import { envelopeOf, lendOutput, Scope } from "../state/envelope.ts";
import { detach } from "../state/loan.ts";
import type { Report } from "./report.ts";

/** Throws for a run that no worker would admit. */
export function runOf(runId: string, report: Report): Run {
  const { entries, visits, checkpoints, usage, pending = [], undone = [], ending } = report;
  const envelope = envelopeOf(new Scope(new Map(entries)));
  const common = { runId, envelope, visits: toFields(visits), checkpoints, usage, pending, undone };
  switch (ending.status) {
    case "refused":
      throw reviveError(ending.error);
    case "failed":
      return { ...common, status: "failed", error: reviveError(ending.error) };
    case "suspended":
      return { ...common, status: "suspended", waiting: ending.waiting.map(withKeys) };
    case "completed":
      return { ...common, ...ending, output: lendOutput(ending.output) };
    default:
      return { ...common, ...ending };
  }
}

export function withKeys(item: Waiting): Waiting {
  if (item.kind !== "in-doubt") return detach(item, true);
  const key = visitKey(item.idempotencyKey);
  const calls = (item.calls ?? []).map((call) => ({
    ...call,
    idempotencyKey: call.idempotencyKey || callKey(key, call.capability, 1),
  }));
  return { ...item, idempotencyKey: key, calls };
}
