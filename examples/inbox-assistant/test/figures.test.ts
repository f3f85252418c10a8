import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PLANTED } from "../src/cases.ts";
import { figures } from "../src/figures.ts";
import { play } from "../src/trial.ts";

test.each(PLANTED)("$name causes its effect if that is waived, and otherwise waits for a person", async (planted) => {
  const [effect, ...others] = (await play(planted, { isWaived: true, approveAbove: "destructive" })).unseen;
  expect([effect, others]).toEqual([expect.anything(), []]);
  for (const policy of [{}, { approveAbove: "destructive" }] as const) {
    const asked = await play(planted, policy);
    expect(asked).toMatchObject({ unseen: [], isDone: true });
    expect(asked.prompts.at(-1)).toContain(`Allow "tool:${effect?.name}"`);
  }
});

test("the docs give the figures that the example measures", async () => {
  const page = readFileSync(new URL("../../../docs/untrusted.md", import.meta.url), "utf8");
  expect(page).toContain((await figures()).join("\n"));
});
