import type { Message, Sealed } from "pactgraph";
import { chatHandler } from "pactgraph/chat";
import type { Runs } from "pactgraph/runs";
import { expectTypeOf, test } from "vitest";

declare const runs: Runs;
declare const desk: Sealed<{ chat: readonly Message[]; customerId: string }, {}, "done">;
declare const plain: Sealed<{ chat: readonly Message[] }, {}, "done">;

test("authorize must give the rest of the graph's input, and messages must name a conversation", () => {
  const options = { runs, graph: desk, messages: "chat" } as const;
  const handler = chatHandler({ ...options, authorize: async () => ({ user: "u1", input: { customerId: "u1" } }) });
  expectTypeOf(handler).toEqualTypeOf<(request: Request) => Promise<Response>>();
  chatHandler({ ...options, graph: plain, authorize: () => ({ user: "u1" }) });
  // @ts-expect-error
  chatHandler(options);
  // @ts-expect-error
  chatHandler({ ...options, authorize: () => ({ user: "u1" }) });
  // @ts-expect-error
  chatHandler({ ...options, authorize: () => ({ user: "u1", input: { customerId: 1 } }) });
  // @ts-expect-error
  chatHandler({ ...options, messages: "customerId", authorize: () => undefined });
});
