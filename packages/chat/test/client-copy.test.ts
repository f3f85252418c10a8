import { readUIMessageStream, type UIMessage, type UIMessageChunk } from "ai";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ClientCopy } from "../src/client-copy.ts";
import { replyOf } from "../src/messages.ts";

const words = fc.string({ unit: fc.constantFrom("a", "b"), maxLength: 3 });
const draft = fc.record({ reasoning: words, text: words });
/** What a reader happens to see of the tries at one reply, and how the last one ended. */
const step = fc.record({ seen: fc.array(fc.option(draft, { nil: undefined }), { maxLength: 4 }), last: draft });

test("whatever tries a client has seen, the parts that were not withdrawn are the reply", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 3 }), async (steps) => {
      const rest: { role: "assistant"; content: string }[] = [];
      const turn = { opening: { id: "m", role: "user", content: "" } as const, rest, reasoning: new Map() };
      const copy = new ClientCopy();
      const chunks: object[] = [];
      for (const { seen, last } of steps) {
        for (const draft of seen)
          chunks.push(...copy.update(replyOf({ ...turn, draft, status: "running" }).parts, false));
        rest.push({ role: "assistant", content: last.text });
        turn.reasoning.set(rest.at(-1), last.reasoning);
      }
      const { parts } = replyOf({ ...turn, status: "completed" });
      chunks.push(...copy.update(parts, true));

      const stream = new ReadableStream<UIMessageChunk>({
        start(controller) {
          for (const chunk of chunks) controller.enqueue(chunk as UIMessageChunk);
          controller.close();
        },
      });
      let held: UIMessage["parts"] = [];
      for await (const message of readUIMessageStream({ stream, terminateOnError: true })) held = message.parts;
      const shown = held.filter((part) => "text" in part && !part.providerMetadata);
      expect(shown).toMatchObject(parts.filter((part) => "text" in part));
    }),
    { seed: 16, numRuns: 150 },
  );
});
