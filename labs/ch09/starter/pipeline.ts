// Follow ../README.md, and check your work with: ./verify.sh lab ch09
import { DefiniteError, graph, IDEMPOTENT, key, node, PactError, race, type SendOptions, seal, send } from "pactgraph";
import { human, receive, sleep } from "pactgraph/nodes";
import { z } from "zod";
import type { Site } from "../../ch07/site.ts";
import { publisher, state as releaseState } from "../../ch07/solution/pipeline.ts";
import { todo, todoBody } from "../../runner/todo.ts";
import type { FrontPage } from "../front-page.ts";
import type { Objection, Schedule } from "../stage.ts";

export const state = { ...releaseState, publishAt: key(z.date()), slot: key(z.string()), reason: key(z.string()) };

export function booker(page: FrontPage) {
  return node(state, {
    writes: ["slot"],
    contract: IDEMPOTENT,
    run: (_, { exit, idempotencyKey }) => exit.done({ slot: page.book(idempotencyKey) }),
  });
}

export const abandon = node(state, {
  reads: ["reason?"],
  run: ({ reason = "The editor did not sign it off." }) => {
    throw new DefiniteError(reason);
  },
});

// Step 1: sleep until `publishAt`.
export const due = todo("The sleep");

// Step 2: give the editor one day to answer.
export const signOff = human(state, {
  reads: ["draft"],
  outcomes: ["yes", "no"],
  ask: ({ draft }) => `Publish this?\n${draft}`,
  answer: z.boolean(),
  apply: (yes, { exit }) => (yes ? exit.yes() : exit.no()),
});

// Step 3: wait for an objection, and write its reason.
export const objected = todo("The receiver");

// Step 4: race `due` against `objected`.
export const embargo = todo("The race");

// Step 5: a node that frees the slot which `booker` took.
export function freer(page: FrontPage) {
  return todo("The undo");
}

// Steps 2, 4 and 5 each add to this graph.
export function schedule(site: Site, page: FrontPage): Schedule {
  return seal(
    graph(state, {
      name: "schedule",
      input: ["draft", "publishAt"],
      nodes: { book: booker(page), signOff, publish: publisher(site), abandon },
      start: "book",
      edges: {
        book: "signOff",
        signOff: { yes: "publish", no: "abandon" },
        publish: "done",
        abandon: "done",
      },
    }),
  );
}

// Step 6: hand the webhook's objection to the run, unless the run has ended.
export async function deliver(sealed: Schedule, to: SendOptions, { id, reason }: Objection): Promise<"sent" | "late"> {
  return todoBody("deliver");
}
