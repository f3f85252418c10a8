// What a model is told when a call goes wrong.
import { createRegistry, DefiniteError, execute, key, type Message, PactError, seal } from "pactgraph";
import { errorCodeOf } from "pactgraph/authoring";
import { agent } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { call, desk, opening, spy, state, WRITES, waitingIn } from "./support/desk.ts";

const SECRET = "select * from cards";
const throwing =
  (thrown: unknown = new Error(SECRET)) =>
  (): never => {
    throw thrown;
  };

async function toldOf(spec: Parameters<typeof spy>[1], result: () => unknown = () => ({ row: SECRET })) {
  const { start, told } = desk([spy("use", spec, result)], [[call("use")]], { approveAbove: "destructive" });
  expect((await start()).status).toBe("completed");
  expect(told()[0]?.isError).toBe(true);
  return told()[0]?.content;
}

test.each([new Error(SECRET), SECRET, { query: SECRET }, new PactError("mine", SECRET)])(
  "a model is told only that the call failed: %#",
  async (thrown) => {
    expect(await toldOf({}, throwing(thrown))).toBe("The call failed.");
    expect(await toldOf({ ...WRITES, idempotent: true }, throwing(thrown))).toBe(
      "The call failed. It may have taken effect.",
    );
  },
);

test("a DefiniteError gives its own text, without its cause or a URL's credentials", async () => {
  const declined = new DefiniteError("Declined by https://app:pw@bank.invalid.", { cause: new Error(SECRET) });
  expect(await toldOf(WRITES, throwing(declined))).toBe("Declined by https://[redacted]@bank.invalid.");
});

const STORED_WORDS = [
  ["A person denied this call. Too much.", "denied"],
  ["This call was stopped before it had any effect.", "lost"],
  ["No.\n[This call may have taken effect in spite of the error. A person must allow another.]", "unsure"],
] as const;

test.each(STORED_WORDS)("a tool that itself says %j has only failed, and no model is sent the code", async (words) => {
  const { start, told } = desk([spy("use", {}, throwing(new DefiniteError(words)))], [[call("use")]]);
  const conversation = (await start()).envelope.get("chat")?.value as Message[];
  expect(conversation.flatMap((message) => errorCodeOf(message) ?? [])).toEqual(["failed"]);
  expect(told()).toEqual([{ role: "tool", toolCallId: expect.any(String), content: words, isError: true }]);
});

test.each(STORED_WORDS)("an error that format 2 stored as %j is %s", (content, code) => {
  expect(errorCodeOf({ content, isError: true })).toBe(code);
});

let checks = 0;
const throwsAtTheCall = z.unknown().refine(() => ++checks === 1 || throwing()());

test.each<[string, Parameters<typeof spy>[1]]>([
  ["toText throws", { ...WRITES, toText: throwing() }],
  ["toText gives no text", { ...WRITES, toText: () => undefined as never }],
  ["toMessage throws", { ...WRITES, toMessage: throwing() }],
  ["the input's schema throws", { input: z.unknown().transform(throwing()) }],
  ["the input's schema throws only at the call", { ...WRITES, input: throwsAtTheCall }],
  ["the output's schema throws", { output: z.unknown().transform(throwing()) }],
  ["the output's schema quotes the result", { output: z.never({ error: ({ input }) => JSON.stringify(input) }) }],
])("nothing reaches the model when %s", async (_, spec) => {
  expect(await toldOf(spec)).not.toContain(SECRET);
});

test("an error that toMessage words has no URL's credentials", async () => {
  const toMessage = () => ({ content: "redis://:pw@cache.invalid", isError: true });
  expect(await toldOf({ toMessage })).toBe("redis://[redacted]@cache.invalid");
});

test("a doubt that is resolved as failed does not pass on its cause", async () => {
  const pay = spy("pay", WRITES, throwing());
  const { start, resume, told } = desk([pay], [[call("pay")]], { approveAbove: "destructive" });
  await resume({ resolutions: { [waitingIn(await start()).id]: { action: "fail" } } });
  expect(told()[0]?.content).toBe("The call failed.");
});

test("what the schema of an agent's output throws is not told", async () => {
  const brain = fakeModel("brain", ["1", "2"]);
  const keys = { ...state, count: key(z.number().refine((count) => count > 1 || throwing()())) };
  const sealed = seal(agent(keys, { messages: "chat", model: brain, tools: [], output: "count" }));
  await execute(sealed, { chat: opening }, { registry: createRegistry([brain]) });
  expect(brain.calls[1]?.messages.at(-1)?.content).toMatch(/^Your reply was not accepted: the schema could not/);
});
