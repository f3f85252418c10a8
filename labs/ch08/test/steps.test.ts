import { createRegistry, execute, memoryJournal, type Registry, resolveNodeContract, seal } from "pactgraph";
import { type Ledger, openCommitments } from "pactgraph/ledger";
import { fakeModel } from "pactgraph/testing";
import { expect, onTestFinished } from "vitest";
import { step } from "../../runner/step.ts";
import { visit } from "../../runner/visit.ts";
import { fakeServer } from "../fake-server.ts";
import { connect, extract, pipeline, revise, state, verify } from "../solution/pipeline.ts";

const kind = { commitment_type: "add_clarification", required_evidence_type: "prose_edit" } as const;
const define = { commitment_text: "define the term", ...kind };
const explain = { commitment_text: "explain why", ...kind };
const open: Ledger = [{ concern_id: "R1-1", commitment_extracted: [define, explain] }];

const EXTRACTED = JSON.stringify({ concerns: [{ summary: "Too vague.", commitments: [define, explain] }] });
const ISSUES = JSON.stringify({ verdict: "issues", findings: ["Too vague."] });
const CLEAN = JSON.stringify({ verdict: "clean", findings: [] });
const revised = (reports: object[]) => JSON.stringify({ draft: "Better draft", reports });

async function runPipeline(registry: Registry) {
  const options = { registry, journal: memoryJournal(), onQuestion: () => ({ value: true }) };
  const run = await execute(seal(pipeline), { task: "Explain monads" }, options);
  if (run.status === "failed") throw run.error;
  return run;
}

function scripted(reviews: string[]) {
  return createRegistry([
    fakeModel("drafter", ["First draft"]),
    fakeModel("critic", reviews),
    fakeModel("extractor", () => EXTRACTED),
    fakeModel("reviser", () => revised([])),
  ]);
}

async function runOverHttp() {
  const server = await fakeServer();
  onTestFinished(server.close);
  return { run: await runPipeline(connect(server)), requests: server.requests };
}

step(
  "1. The review becomes open commitments",
  'Call extractCommitments with the key names "review" and "ledger", and model("extractor").',
  async () => {
    const fake = fakeModel("extractor", [EXTRACTED]);
    const { envelope } = await visit(
      state,
      { extract },
      { review: "Too vague." },
      { registry: createRegistry([fake]) },
    );

    expect(JSON.stringify(fake.calls), "the prompt").toContain("Too vague.");
    expect(envelope.get("ledger")?.value).toMatchObject(open);
  },
);

step(
  "2. Each commitment gets a status, even one that the reviser skips",
  'Call recordRevision with the key names "draft" and "ledger", and model("reviser").',
  async () => {
    const fake = fakeModel("reviser", [revised([{ id: openCommitments(open)[0]?.id, status: "fulfilled" }])]);
    const options = { registry: createRegistry([fake]), journal: memoryJournal() };
    const { envelope } = await visit(state, { revise }, { draft: "First draft", ledger: open }, options);

    expect(envelope.get("draft")?.value).toBe("Better draft");
    expect(envelope.get("ledger")?.value).toMatchObject([
      { commitment_extracted: [{ fulfillment_status: "fulfilled" }, { fulfillment_status: "not-fulfilled" }] },
    ]);
  },
);

step("2. The reviser must have a journal", "Set checkpointPolicy and recoverability in its `contract`.", () => {
  expect(resolveNodeContract(revise)).toMatchObject({ checkpointPolicy: "required", recoverability: "persisted" });
});

step(
  "3. Only a commitment dropped without a reason is a gap",
  'Call verifyCommitments with `ledger: "ledger"` and `into: "advisories"`.',
  async () => {
    const commitment_extracted = [
      { ...define, fulfillment_status: "not-fulfilled", unfulfilled_rationale: "Readers know it." },
      { ...explain, fulfillment_status: "not-fulfilled" },
    ];
    const { envelope } = await visit(state, { verify }, { ledger: [{ concern_id: "R1-1", commitment_extracted }] }, {});

    expect(envelope.get("advisories")?.value).toMatchObject([
      { code: "COMMITMENT_GAP", path: expect.stringContaining("commitment_extracted[1]") },
    ]);
  },
);

step(
  "4. Each round adds to the ledger, which the run returns",
  'Route approved to brief, then extract, revise, verify and critic. Add "ledger?" and "advisories?" to `output`.',
  async () => {
    const run = await runPipeline(scripted([ISSUES, ISSUES, CLEAN]));

    expect(run.visits).toMatchObject({ critic: 3, brief: 2, extract: 2, revise: 2, verify: 2 });
    expect(run).toMatchObject({
      output: {
        ledger: [{ concern_id: "R1-1" }, { concern_id: "R2-1" }],
        advisories: Array(4).fill({ code: "COMMITMENT_GAP" }),
      },
    });
  },
);

step(
  "5. The pipeline runs over HTTP",
  "Make a provider from baseURL and apiKey. Register aiModel(provider(modelId), { name }) for each name in ROLES.",
  async () => {
    const { run, requests } = await runOverHttp();

    expect(run).toMatchObject({ output: { draft: "A monad chains computations." } });
    expect(requests[0]?.body.model, "the model asked for").toBe("fake");
    expect(requests[0]?.headers.authorization, "the key sent").toBe("Bearer not-a-real-key");
  },
);

step(
  "5. Tokens are counted, and replies are bounded in shape and length",
  "Give the provider includeUsage and supportsStructuredOutputs, and each model settings.maxOutputTokens.",
  async () => {
    const { run, requests } = await runOverHttp();

    expect(run.usage, "tokens").toEqual({ inputTokens: 500, outputTokens: 100 });
    expect(requests[1]?.body.response_format, "the critic's reply format").toMatchObject({ type: "json_schema" });
    expect(requests[0]?.body.max_tokens, "the limit on a reply").toEqual(expect.any(Number));
  },
);
