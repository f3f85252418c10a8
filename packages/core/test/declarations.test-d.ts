import { type ContractSpec, defineTool, type Exit, IDEMPOTENT, model, node, PURE, SINGLE_SHOT } from "pactgraph";
import { test } from "vitest";
import { z } from "zod";

declare const later: () => Promise<Exit>;
declare const nowOrLater: () => Exit | Promise<Exit>;
declare const anyContract: ContractSpec;

test("a tool needs effects", () => {
  defineTool({ name: "add", effects: [], input: z.number(), call: (n) => n + 1 });
  // @ts-expect-error
  defineTool({ name: "add", input: z.number(), call: (n) => n + 1 });
});

test("a run that can return a promise needs a contract that says whether it is safe to repeat", () => {
  node({}, { run: (_, { exit }) => exit.done() });
  for (const contract of [PURE, IDEMPOTENT, SINGLE_SHOT, anyContract]) node({}, { contract, run: later });
  node({}, { contract: { ...PURE, checkpointPolicy: "required" }, run: later });
  node({}, { contract: { sideEffectClass: "local" }, run: later });
  node({}, { contract: { idempotency: "unknown" }, run: later });
  node({}, { contract: { requiredCapabilities: [model("judge")] }, run: later });
  node({}, { kind: "observation", run: later });
  node<{}, never, never, "done">({}, { contract: PURE, run: later });

  // @ts-expect-error
  node({}, { run: async (_, { exit }) => exit.done() });
  // @ts-expect-error
  node({}, { run: nowOrLater });
  // @ts-expect-error
  node({}, { contract: {}, run: later });
  // @ts-expect-error
  node({}, { contract: { checkpointPolicy: "required" }, run: later });
  // @ts-expect-error
  node({}, { contract: { ...PURE, checkpointPolcy: "required" }, run: later });
});
