import { createRegistry, DefiniteError, defineTool, graph, key, type ModelChunk, memoryJournal, seal } from "pactgraph";
import { stream, tool } from "pactgraph/nodes";
import { readEvents } from "pactgraph/runs";
import { fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { journalService } from "./service.ts";

const SECRETS = ["REJECTED", "THOUGHT", "IBAN", "SIGNED", "CHOSEN", "ARGUMENT", "RESULT", "EVIDENCE"];
const usage: ModelChunk = { type: "usage", inputTokens: 3, outputTokens: 4 };

test.each([false, true])(
  "with storeRequests %s, events hold what no node wrote only if it is on",
  async (storeRequests) => {
    const brain = fakeModel("brain", [
      '{"iban":"REJECTED"}',
      [{ type: "reasoning", text: "THOUGHT" }, { type: "text", text: '{"iban":"IBAN"}' }, usage],
      [
        { type: "text", text: "Plain words." },
        { type: "tool-call", id: "1", name: "vault", args: "CHOSEN" },
        { type: "provider-data", data: "SIGNED" },
      ],
    ]);
    const vault = defineTool({ name: "vault", effects: [], input: z.string(), call: () => "RESULT" });
    const refuser = defineTool({
      name: "refuser",
      effects: [],
      input: z.string(),
      call: () => Promise.reject(new DefiniteError("No.", { details: { body: "EVIDENCE" } })),
    });
    const state = { length: key(z.number()) };
    const nodes = {
      extract: stream(state, {
        writes: ["length"],
        model: brain,
        retry: { attempts: 2, backoffMs: 0 },
        prompt: () => "Extract",
        output: z.object({ iban: z.string().max(4, { error: ({ input }) => `${input} is too long` }) }),
        apply: ({ iban }, { exit }) => exit.done({ length: iban.length }),
      }),
      talk: stream(state, { model: brain, prompt: () => "Talk", apply: (_, { exit }) => exit.done() }),
      look: tool(state, { capability: vault, args: () => "ARGUMENT", apply: (_, { exit }) => exit.done() }),
      fail: tool(state, { capability: refuser, args: () => "", apply: (_, { exit }) => exit.done() }),
    };
    const edges = { extract: "talk", talk: "look", look: "fail", fail: "done" } as const;
    const sealed = seal(graph(state, { name: "g", nodes, start: "extract", edges }));
    const { runs, serve, journal } = journalService(memoryJournal());
    const heard: unknown[] = [];
    const registry = createRegistry([brain, vault, refuser]);
    const worker = await serve([sealed], { registry, storeRequests, onEvent: (event) => heard.push(event) });
    const { runId } = await runs.execute(sealed, {});
    await worker.stop();

    const secretsIn = (value: unknown) => SECRETS.filter((secret) => JSON.stringify(value).includes(secret));
    expect(secretsIn(await journal.events.read(runId, 0, 1000))).toEqual(storeRequests ? SECRETS : []);
    expect(secretsIn(heard)).toEqual(SECRETS);
    expect((await readEvents(journal, runId)).map(({ event }) => event)).toEqual(
      expect.arrayContaining(
        [
          { type: "chunk", chunk: { type: "text", text: "Plain words." } },
          { type: "chunk", chunk: expect.objectContaining({ type: "tool-call", name: "vault" }) },
          { type: "call-end", usage: { inputTokens: 3, outputTokens: 4 } },
          { type: "retry", error: expect.objectContaining({ code: "model_output_invalid" }) },
          { type: "run-end", error: expect.objectContaining({ message: 'node "fail" failed: No.' }) },
        ].map((event) => expect.objectContaining(event)),
      ),
    );
  },
);
