import { DefiniteError, graph, IDEMPOTENT, key, node, PactError, race, type SendOptions, seal, send } from "pactgraph";
import { human, receive, sleep } from "pactgraph/nodes";
import { z } from "zod";
import type { Site } from "../../ch07/site.ts";
import { publisher, state as releaseState } from "../../ch07/solution/pipeline.ts";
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

export const due = sleep(state, { reads: ["publishAt"], until: ({ publishAt }) => publishAt });

export const signOff = human(state, {
  reads: ["draft"],
  outcomes: ["yes", "no"],
  within: "1d",
  ask: ({ draft }) => `Publish this?\n${draft}`,
  answer: z.boolean(),
  apply: (yes, { exit }) => (yes ? exit.yes() : exit.no()),
});

export const objected = receive(state, {
  topic: "objection",
  payload: z.object({ reason: z.string() }),
  writes: ["reason"],
  apply: ({ reason }, { exit }) => exit.done({ reason }),
});

export const embargo = race({ due, objected });

export function freer(page: FrontPage) {
  return node(state, {
    reads: ["slot"],
    contract: IDEMPOTENT,
    run({ slot }, { exit }) {
      page.free(slot);
      return exit.done();
    },
  });
}

export function schedule(site: Site, page: FrontPage): Schedule {
  return seal(
    graph(state, {
      name: "schedule",
      input: ["draft", "publishAt"],
      nodes: { book: booker(page), signOff, embargo, publish: publisher(site), abandon },
      undo: { book: freer(page) },
      start: "book",
      edges: {
        book: "signOff",
        signOff: { yes: "embargo", no: "abandon", expired: "abandon" },
        embargo: { due: "publish", objected: "abandon" },
        publish: "done",
        abandon: "done",
      },
    }),
  );
}

export async function deliver(sealed: Schedule, to: SendOptions, { id, reason }: Objection): Promise<"sent" | "late"> {
  try {
    await send(sealed, { ...to, topic: "objection", payload: { reason }, id });
    return "sent";
  } catch (error) {
    if (error instanceof PactError && error.code === "run_ended") return "late";
    throw error;
  }
}
