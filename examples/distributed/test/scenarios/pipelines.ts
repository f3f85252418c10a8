import { criticPipeline } from "@pactgraph/example-critic/pipeline";
import { COPY_TASK } from "@pactgraph/example-critic/prompts";
import { standIns } from "@pactgraph/example-critic/stand-ins/models";
import { review } from "@pactgraph/example-critic/stand-ins/review";
import { ensemblePipeline } from "@pactgraph/example-ensemble/pipeline";
import { fakeModel } from "pactgraph/testing";
import { expect } from "vitest";
import type { Scenario } from "../scenario.ts";

const lenses = ["wrong article", "doubled word"];
const input = { task: COPY_TASK, source: "The the tide is an slow clock.\n" };
const FIXED = "The tide is a slow clock.\n";

// Both pipelines ask for a model named "critic", and only the ensemble names a lens.
const fakeCritic = fakeModel("critic", ({ system, messages }) => {
  const lens = lenses.find((known) => system?.endsWith(known)) ?? "";
  const findings = review(messages.at(-1)?.content ?? "").findings.filter(({ reason }) => reason.startsWith(lens));
  return JSON.stringify({ verdict: findings.length > 0 ? "issues" : "clean", findings });
});
export const pipelineModels = [standIns.drafter, fakeCritic, standIns.reviser];

const critic = criticPipeline();

export const pipelines: Record<string, Scenario> = {
  "the critic pipeline revises once it is approved": () => ({
    graph: critic,
    async play(run) {
      expect(await run.execute(input)).toMatchObject({ status: "suspended", waiting: [{ node: "approve" }] });
      expect(await run.answer("approve", true)).toMatchObject({
        output: { draft: FIXED, verdict: "clean", revisions: 1 },
        entries: {
          source: { origin: "input" },
          draft: { origin: "llm", writer: "revise" },
          approval: { value: "approved", origin: "user", writer: "approve" },
        },
        visits: { drafter: 1, critic: 2, gate: 2, approve: 1, revise: 1 },
        checkpoints: [{ node: "revise", reason: "revised" }],
      });
    },
  }),

  "the critic pipeline keeps the draft when onQuestion denies": () => ({
    graph: critic,
    async play(run) {
      const { output, visits } = await run.execute(input, { onQuestion: () => ({ value: false }) });
      expect(output).toMatchObject({ draft: input.source, verdict: "issues", approval: "denied" });
      expect(visits).toEqual({ drafter: 1, critic: 1, gate: 1, approve: 1 });
    },
  }),

  "bad input is refused, and so is a run id that is unknown or used": () => ({
    graph: critic,
    async play(run) {
      await expect(run.execute({ task: 7 })).rejects.toMatchObject({ code: "input_invalid" });
      await expect(run.resume()).rejects.toMatchObject({ code: "run_not_found" });
      const completed = await run.execute({ ...input, source: FIXED });
      expect(completed.output).toMatchObject({ verdict: "clean" });
      await expect(run.execute(input)).rejects.toMatchObject({ code: "run_exists" });
      expect(await run.resume()).toEqual(completed);
    },
  }),

  "the ensemble merges its critics' findings in the order of the lenses": () => ({
    graph: ensemblePipeline(),
    async play(run) {
      const { entries } = await run.execute({ ...input, lenses });
      expect(entries.findings).toMatchObject({
        value: lenses.map((lens) => ({ reason: expect.stringContaining(lens) })),
        writer: "panel/report",
      });
      expect(await run.answer("approve", true)).toMatchObject({
        output: { draft: FIXED, verdict: "clean", findings: [], revisions: 1 },
        visits: { panel: 2, "panel/critics/0": 2, "panel/critics/1": 2, revise: 1 },
      });
    },
  }),
};
