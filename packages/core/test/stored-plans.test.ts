import { decodeRecord, encodeRecord, execute, graph, key, memoryJournal, node, SINGLE_SHOT, seal } from "pactgraph";
import { expect, test } from "vitest";
import { z } from "zod";
import { type Loose, line, step } from "./plain.ts";

async function firstRecordOf(name: string, state = {}) {
  const nodes = { pass: node(state, { run: (_, { exit }) => exit.done() }) };
  const journal = memoryJournal();
  const { runId } = await execute(
    seal(graph(state, { name, nodes, start: "pass", edges: { pass: "done" } })),
    {},
    { journal },
  );
  const [started] = await journal.read(runId);
  if (started?.type !== "started") throw new Error("The run has no beginning.");
  return started;
}

test("each run gets its own plan back, however many graphs the process has seen", async () => {
  const records = await Promise.all(Array.from({ length: 100 }, (_, index) => firstRecordOf(`g${index % 40}`)));
  for (const record of [...records, ...records.toReversed()])
    expect(decodeRecord(encodeRecord(record))).toEqual(record);
});

test("a plan that runs share is frozen, and a known one does not hide damage", async () => {
  const text = encodeRecord(await firstRecordOf("known"));
  expect(decodeRecord(text)).toMatchObject({ plan: { nodes: [expect.toSatisfy(Object.isFrozen)] } });
  expect(() => decodeRecord(text.replace('"known"', '["Nonsense"]'))).toThrow(
    expect.objectContaining({ code: "journal_unreadable" }),
  );
});

test("a plan that can change is stored as it is now", async () => {
  const started = await firstRecordOf("before");
  const plan = { ...started.plan };
  encodeRecord({ ...started, plan });
  plan.graph = "after";
  expect(decodeRecord(encodeRecord({ ...started, plan }))).toMatchObject({ plan: { graph: "after" } });
});

test("a default that is changed in place reaches no other run", async () => {
  const text = encodeRecord(await firstRecordOf("dated", { since: key(z.date(), { default: new Date(5) }) }));
  const readDefault = () => {
    const record = decodeRecord(text);
    return (record.type === "started" && record.plan.keys[0]?.initial?.value) as Date;
  };
  readDefault().setTime(9);
  expect(readDefault()).toEqual(new Date(5));
});

test("nodes that are made alike share one contract, and no others do", () => {
  const keys = { n: key(z.number(), { default: 0 }) };
  const reading = (more = {}) => step(keys, { reads: ["n"], ...more });
  const others = { c: reading({ contract: SINGLE_SHOT }), d: step(keys), e: step(keys, { kind: "observation" }) };
  const contracts = line(keys, { a: reading(), b: reading(), ...others }).plan.nodes.map(
    ({ contract }: Loose) => contract,
  );
  expect(contracts.map((contract: Loose) => contracts.indexOf(contract))).toEqual([0, 0, 2, 3, 4]);
});
