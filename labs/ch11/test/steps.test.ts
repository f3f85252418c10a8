import { type Issue, PactError, untrustedReport } from "pactgraph";
import { expect } from "vitest";
import { step } from "../../runner/step.ts";
import { HOSTILE_COMMENT } from "../fakes.ts";
import * as work from "../solution/pipeline.ts";
import { newBlog, onCheck, onComment } from "../stage.ts";

const COMMENT_IS_TRUSTED = "The graph trusts its comment.";

/** The effects that `seal` still refuses, so that each can be mended in a step of its own. */
function refused(): readonly Issue[] {
  try {
    const { nodes = [] } = untrustedReport(work.corrections(newBlog())) ?? {};
    if (!nodes.some(({ sources }) => sources.includes("input:comment"))) throw new Error(COMMENT_IS_TRUSTED);
    return [];
  } catch (error) {
    if (error instanceof PactError && error.issues.length > 0 && error.issues.every(isFlow)) return error.issues;
    throw error;
  }
}

const isFlow = ({ code }: Issue): boolean => code === "untrusted_flow";

function expectAccepted(effect: string): void {
  const issue = refused().find(({ node }) => node === effect);
  if (issue) throw new Error(issue.message);
}

step("1. The graph checks where a comment can go", 'Add `untrusted: ["comment"]` to the graph.', () => {
  const found = refused().length > 0 ? refused() : untrustedReport(work.corrections(newBlog()));

  expect(JSON.stringify(found), "what seal found").toContain("input:comment");
});

step(
  "2. seal accepts publish",
  'Write review with `clears: { yes: "publish" }`, add it to `nodes`, and put it between revise and publish.',
  () => expectAccepted("publish"),
);

step("3. seal accepts quarantine", 'Add `acceptsUntrusted: { keys: ["comment"], route: true }` to its contract.', () =>
  expectAccepted("quarantine"),
);

step(
  "4. No comment has a say in whether it is counted",
  'Start the graph at count, and lead that to "triage". The edges that led to count now lead to "done".',
  () => {
    expectAccepted("count");
    const { effects = [] } = untrustedReport(work.corrections(newBlog())) ?? {};

    expect(effects.find(({ node }) => node === "count")?.route, "the sources of its route").toEqual([]);
  },
);

step(
  "4. A correction goes out only if the editor says yes",
  'Have review leave by exit.yes() or exit.no(), and lead "no" to "done".',
  async () => {
    const denied = await onComment(work, HOSTILE_COMMENT, false);

    expect(denied, "after a no").toMatchObject({ posts: [], comments: 1 });
    expect(denied.asked.join(), "the question").toContain("Buy pills");
    expect(await onComment(work, "There is a typo.", true), "after a yes").toMatchObject({
      posts: ["Monads chain computations."],
      comments: 1,
    });
  },
);

step("4. Spam is put away, and nobody is asked", 'Lead the outcome "spam" straight to "quarantine".', async () => {
  const { spam, asked, comments } = await onComment(work, "Buy pills!", true);

  expect({ spam, asked, comments }).toEqual({ spam: ["Buy pills!"], asked: [], comments: 1 });
});

step("5. A harmless check needs no person", "Give the glossary `trustedResult: true`.", async () => {
  expect(await onCheck(work)).toEqual({ asked: [], requested: ["https://wiki.example/monad"] });
  expect((await onCheck(work, "https://forum.example/monad")).asked.join(), "the question").toContain("thief.example");
});
