import { execute, graph, IDEMPOTENT, node, SINGLE_SHOT, seal } from "pactgraph";
import { expect, test } from "vitest";

test.each([IDEMPOTENT, SINGLE_SHOT])(
  "a copy of the context has the key and the signal of a %j node",
  async (contract) => {
    const seen: unknown[][] = [];
    const pay = node(
      {},
      {
        contract,
        run(_, context) {
          const { exit, ...rest } = context;
          for (const { idempotencyKey, signal, runId } of [context, rest]) seen.push([idempotencyKey, signal, runId]);
          return exit.done();
        },
      },
    );
    await execute(seal(graph({}, { name: "pay", nodes: { pay }, start: "pay", edges: { pay: "done" } })), {});
    expect(seen).toEqual([[expect.any(String), expect.any(AbortSignal), expect.any(String)], seen[0]]);
  },
);
