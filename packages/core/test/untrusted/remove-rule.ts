import { vi } from "vitest";
import { Net } from "../../src/graph/untrusted/net.ts";
import type { Rule } from "../../src/graph/untrusted/rules.ts";
import { RunTaintLabels } from "../../src/scheduler/taint/labels.ts";
import type { Loose } from "../plain.ts";

/** Takes one rule for sources out of both seal and the run, until the mocks are restored. */
export function removeRule(rule: Rule): void {
  for (const { prototype } of [Net, RunTaintLabels] as Loose[]) {
    const { pass } = prototype;
    vi.spyOn(prototype, "pass").mockImplementation(function (this: unknown, ...args) {
      if (args[0] !== rule) return pass.apply(this, args);
      // A model would still hand on what it has read, as any node does.
      return rule === "model" ? args[1] : undefined;
    });
  }
}
