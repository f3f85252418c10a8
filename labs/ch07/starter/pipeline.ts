// Follow ../README.md, and check your work with: ./verify.sh lab ch07
import assert from "node:assert/strict";
import type { InDoubt, Resolution, ResumeOptions, Run } from "pactgraph";
import { graph, key, node, PactError, resume, SINGLE_SHOT, seal } from "pactgraph";
import type { CrashScenario } from "pactgraph/testing";
import { z } from "zod";
import { state as criticState, pipeline as write } from "../../ch05/solution/pipeline.ts";
import { todo, todoBody } from "../../runner/todo.ts";
import { registry } from "../fakes.ts";
import type { Site } from "../site.ts";
import type { Release } from "../stage.ts";

/** Tells the child process where to find this code. */
export const file = import.meta.filename;

export const state = { ...criticState, url: key(z.string()) };

// Step 1: a node that posts the draft to the site, and must never be repeated blindly.
export function publisher(site: Site) {
  return todo("The publisher");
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

// Step 2: answer one question with a yes, unless it is no longer open.
export async function sayYes(sealed: Release, stored: ResumeOptions, questionId: string): Promise<Run | "stale"> {
  return todoBody("sayYes");
}

// Step 3: find out from the site what became of a visit in doubt.
export function reconcile(site: Site, doubt: InDoubt): Resolution {
  return todoBody("reconcile");
}

// Step 4: take the run from its dead owner, and settle its doubt if it has one.
export async function recover(sealed: Release, stored: ResumeOptions, site: Site): Promise<Run> {
  return todoBody("recover");
}

// Step 5: add `answer`, `resolve` and `check`.
export function scenario(site: Site): CrashScenario<{ task: string }> {
  return {
    graph: release(site),
    input: { task: "Explain monads" },
    registry,
  };
}
