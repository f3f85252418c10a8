import assert from "node:assert/strict";
import type { InDoubt, Resolution, ResumeOptions, Run } from "pactgraph";
import { graph, key, node, PactError, resume, SINGLE_SHOT, seal } from "pactgraph";
import type { CrashScenario } from "pactgraph/testing";
import { z } from "zod";
import { state as criticState, pipeline as write } from "../../ch05/solution/pipeline.ts";
import { registry } from "../fakes.ts";
import type { Site } from "../site.ts";
import type { Release } from "../stage.ts";

/** Tells the child process where to find this code. */
export const file = import.meta.filename;

export const state = { ...criticState, url: key(z.string()) };

export function publisher(site: Site) {
  return node(state, {
    reads: ["draft"],
    writes: ["url"],
    contract: SINGLE_SHOT,
    run: ({ draft }, { exit, idempotencyKey }) => exit.done({ url: site.publish(draft, idempotencyKey).url }),
  });
}

export function release(site: Site): Release {
  return seal(
    graph(state, {
      name: "release",
      input: ["task"],
      nodes: { write, publish: publisher(site) },
      start: "write",
      edges: { write: "publish", publish: "done" },
    }),
  );
}

export async function sayYes(sealed: Release, stored: ResumeOptions, questionId: string): Promise<Run | "stale"> {
  try {
    return await resume(sealed, { ...stored, answers: { [questionId]: { value: true } } });
  } catch (error) {
    if (error instanceof PactError && error.code === "answer_stale") return "stale";
    throw error;
  }
}

export function reconcile(site: Site, doubt: InDoubt): Resolution {
  const post = site.posts().find(({ reference }) => reference === doubt.idempotencyKey);
  return post ? { action: "complete", writes: { url: post.url } } : { action: "retry" };
}

export async function recover(sealed: Release, stored: ResumeOptions, site: Site): Promise<Run> {
  const run = await resume(sealed, { ...stored, takeOver: true });
  const doubt = run.status === "suspended" ? run.waiting.find((item) => item.kind === "in-doubt") : undefined;
  if (!doubt) return run;
  return resume(sealed, { ...stored, resolutions: { [doubt.id]: reconcile(site, doubt) } });
}

export function scenario(site: Site): CrashScenario<{ task: string }> {
  return {
    graph: release(site),
    input: { task: "Explain monads" },
    registry,
    answer: () => ({ value: true }),
    resolve: (doubt) => reconcile(site, doubt),
    check: () => assert.equal(site.posts().length, 1),
  };
}
