import { listRuns } from "pactgraph";
import { expect, test } from "vitest";
import { desk, eventually, gate, texts } from "./harness.ts";

test("words that came straight from a worker are withdrawn when it turns out to have lost its lease", async () => {
  const [taken, end] = [gate(), gate()];
  const { chat, say, journal, history, requests } = await desk([["Hello."], [taken, "Yes", end], ["No, sorry."]]);
  await (await say("Hi")).text();
  const client = chat({ messages: await history() });
  const sent = client.sendMessage({ text: "Well?" });
  await eventually(() => requests.length).toBe(2);
  const runId = (await listRuns(journal)).items[0]?.runId as string;
  expect((await journal.read(runId)).map(({ type }) => type)).toEqual(["started", "carried"]);

  const thief = await journal.acquire(runId, { takeOver: true });
  taken.open();
  await eventually(() => texts(client).at(-1)).toBe("Yes");
  await thief.release();
  end.open();
  await sent;
  expect([client.error, texts({ messages: await history() })]).toEqual([
    undefined,
    ["Hi", "Hello.", "Well?", "No, sorry."],
  ]);
  expect(client.lastMessage?.parts).toMatchObject([
    { type: "step-start" },
    { text: "Yes", state: "done", providerMetadata: { pactgraph: { withdrawn: true } } },
    { text: "No, sorry.", state: "done", providerMetadata: undefined },
  ]);
});
