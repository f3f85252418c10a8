// llama.cpp's real server, with a tiny model that talks nonsense. Only the server's grammar can give a reply its form.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { createRegistry, defineTool, execute, graph, key, seal } from "pactgraph";
import { aiModel } from "pactgraph/ai";
import { agent, messagesKey, stream } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";

const baseURL = process.env.PACTGRAPH_TEST_LLAMA;
if (!baseURL) throw new Error("PACTGRAPH_TEST_LLAMA is not set. Run these tests with ./verify.sh services.");

const server = createOpenAICompatible({ name: "llama", baseURL, includeUsage: true, supportsStructuredOutputs: true });
// llama.cpp closes the connection after a stream without saying so, and a request that reused it would be sent twice.
const headers = { connection: "close" };
const model = aiModel(server("tiny"), { settings: { seed: 1, maxOutputTokens: 2000, headers } });

function ask(prompt: string, output?: z.ZodType) {
  const state = { reply: key(z.unknown()) };
  const answer = stream(state, {
    writes: ["reply"],
    model,
    prompt: () => prompt,
    ...(output && { output }),
    apply: (reply, { exit }) => exit.done({ reply }),
  });
  const asking = graph(state, {
    name: "ask",
    output: ["reply"],
    nodes: { answer },
    start: "answer",
    edges: { answer: "done" },
  });
  return execute(seal(asking), {}, { registry: createRegistry([model]) });
}

async function replyTo(prompt: string, output?: z.ZodType) {
  const run = await ask(prompt, output);
  if (run.status === "failed") throw run.error;
  expect(run.status).toBe("completed");
  expect(run.usage.inputTokens).toBeGreaterThan(prompt.length);
  expect(run.usage.outputTokens).toBeGreaterThan(0);
  return run.envelope.get("reply")?.value;
}

test("a text reply completes, and is the same each time", async () => {
  const reply = await replyTo("Say something.");
  expect(reply).toMatch(/\w/);
  expect(await replyTo("Say something.")).toBe(reply);
});

const Verdict = z.enum(["pass", "revise"]);

test.each([
  ["an object", z.object({ verdict: Verdict, reason: z.string(), sure: z.boolean() })],
  ["an enum", Verdict],
  ["a list", z.array(Verdict).min(2).max(4)],
  ["a list of objects", z.array(z.object({ verdict: Verdict })).min(1)],
  ["an object with an address and a date", z.object({ email: z.email(), day: z.iso.date() })],
])("%s completes as a reply", async (_, schema) => {
  const reply = await replyTo("Review this.", schema);
  expect(schema.parse(reply)).toEqual(reply);
});

test("an agent's turn completes, with a tool on offer and an earlier call in its history", async () => {
  const invite = defineTool({
    name: "invite",
    description: "Checks an invitation.",
    effects: [],
    input: z.object({ email: z.email(), day: z.iso.date(), note: z.string().optional() }),
    call: () => "fine",
  });
  const sealed = seal(agent({ chat: messagesKey() }, { messages: "chat", model, tools: [invite] }));
  const args = { email: "ann@example.com", day: "2026-03-01" };
  const run = await execute(
    sealed,
    {
      chat: [
        { role: "user", content: "Check Ann's invitation." },
        { role: "assistant", content: "", toolCalls: [{ id: "call_1", name: "invite", args }] },
        { role: "tool", toolCallId: "call_1", content: "fine" },
        { role: "user", content: "What did you find?" },
      ],
    },
    { registry: createRegistry([model, invite]) },
  );
  if (run.status === "failed") throw run.error;
  expect(run.status === "completed" && run.output.chat.slice(4)).toMatchObject([
    { role: "assistant", content: expect.stringMatching(/\w/) },
  ]);
});

test("a prompt past the context is model_context_exceeded, and is sent once", async () => {
  expect(await ask("tide ".repeat(2000))).toMatchObject({
    status: "failed",
    error: { code: "model_context_exceeded", details: { attempts: 1 } },
  });
});
