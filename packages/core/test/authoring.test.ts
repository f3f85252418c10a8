// What pactgraph/authoring offers must not weaken a check, unless a node vouches for itself in so many words.
import { createRegistry, defineTool, key, node } from "pactgraph";
import { visitOf, vouch } from "pactgraph/authoring";
import { runNode } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";

const state = { result: key(z.number()) };
const toCents = defineTool({
  name: "toCents",
  effects: [],
  input: z.number().transform((euros) => euros * 100),
  call: (cents) => cents,
});

function calling(claims: object) {
  const call = node(state, {
    ...claims,
    writes: ["result"],
    contract: { requiredCapabilities: [toCents] },
    run: async (_, context) => {
      const parsed = visitOf(context).alreadyParsed(500) as number;
      return context.exit.done({ result: await context.use(toCents)(parsed) });
    },
  });
  return runNode(call, {}, { registry: createRegistry([toCents]) });
}

test("only a node that vouches for an agent's call can skip its tool's schema", async () => {
  expect((await calling(vouch({ agent: { isCall: true } }))).writes).toEqual({ result: 500 });
  for (const claims of [{}, vouch({ agent: {} }), vouch({ ignoresFailure: true })]) {
    await expect(calling(claims)).rejects.toMatchObject({ code: "contract_invalid" });
  }
});

test("a claim cannot be made as a plain option", async () => {
  await expect(calling({ agent: { isCall: true } })).rejects.toThrow(/unknown \w+ "agent"/);
});

test("a copy of a context tells nothing of the visit", async () => {
  const copying = node({}, { run: (_, context) => visitOf({ ...context }) && context.exit.done() });
  await expect(runNode(copying, {})).rejects.toThrow("not a copy");
});
