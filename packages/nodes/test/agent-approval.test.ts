import { randomUUID } from "node:crypto";
import { createRegistry, forkRun, type Question, readRun, selectTool } from "pactgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { call, desk, spy, WRITES, waitingIn } from "./support/desk.ts";

const plain = z.object({ amount: z.number() });
const inCents = z.object({ amount: z.number().transform((euros) => euros * 100) });
const shownIn = ({ prompt }: Question) => JSON.parse(prompt.slice(prompt.indexOf("\n")));

/** An agent that waits for approval to pay 250. */
async function paying(input: z.ZodType, bySelector = false) {
  const [pay, wire] = [spy("pay", { ...WRITES, input }), spy("wire", { ...WRITES, input })];
  const tools = bySelector ? [selectTool({ name: "pay" }), wire] : [pay, wire];
  const made = desk([pay, wire], [[call("pay", { amount: 250 })]], { tools });
  const run = await made.start();
  const stored = run.envelope.get("toolCall")?.value as object;
  const fork = (edit: object, at = 2) =>
    forkRun(made.build(), {
      live: true,
      ...made.options,
      at: { step: at },
      newRunId: "f",
      edits: { toolCall: { ...stored, ...edit } },
    });
  /** Forks with an edit, approves, and gives the question that was asked. */
  const approveEdited = async (edit: object) => {
    await fork(edit);
    const question = waitingIn(await made.resume({ runId: "f" })) as Question;
    const ended = await made.resume({ runId: "f", answers: { [question.id]: { value: true } } });
    expect(ended.status).toBe("completed");
    return question;
  };
  return { ...made, pay, wire, question: waitingIn(run) as Question, fork, approveEdited };
}

test.each([
  [{ approved: true, args: { amount: 80 } }, "cannot be edited"],
  [{ approved: false, args: {} }, "cannot be edited"],
  [{ approved: true, amount: 80 }, 'no "amount"'],
])("the answer %j is refused, and nothing is stored", async (value, words) => {
  const { resume, question, options, pay } = await paying(plain);
  const before = await options.journal.read("r");
  const refusal = { code: "answer_invalid", message: expect.stringContaining(words) };
  await expect(resume({ answers: { [question.id]: { value } } })).rejects.toMatchObject(refusal);
  expect(await options.journal.read("r")).toEqual(before);
  expect([await resume({ onQuestion: () => ({ value }) }), pay.received]).toMatchObject([{ error: refusal }, []]);
});

test("a stored answer with arguments does not pay", async () => {
  const { resume, question, options, pay } = await paying(plain);
  const { journal } = options;
  const forged = async (runId: string, from?: number) =>
    (await journal.read(runId, from)).map((record) =>
      record.type === "answered" ? { ...record, value: { approved: true, args: { amount: 80 } } } : record,
    );
  await resume({ answers: { [question.id]: { value: false } } });
  const records = await forged("r");
  const cut = records.slice(0, records.findIndex(({ type }) => type === "answered") + 1);
  await (await journal.create({ runId: "cut", graph: "agent", labels: {} }, cut)).release();
  expect([await resume({ runId: "cut" }), pay.received]).toMatchObject([{ error: { code: "answer_invalid" } }, []]);
});

describe("after a fork edits the call", () => {
  test.each([
    ["plain", plain, false, {}, 80],
    ["by a selector", plain, true, {}, 80],
    ["with a transform", inCents, false, {}, 8000],
    ["with no checksum", inCents, false, { checksum: undefined }, 8000],
    ["with no question", plain, false, { question: undefined }, 80],
  ])("the question shows the arguments that are sent: %s", async (_, input, bySelector, more, amount) => {
    const { approveEdited, pay } = await paying(input, bySelector);
    const question = await approveEdited({ args: { amount: 80 }, ...more });
    expect([shownIn(question), pay.received]).toEqual([{ amount }, [{ amount }]]);
  });

  test("the question names the tool that is called", async () => {
    const { approveEdited, pay, wire } = await paying(plain);
    const { prompt } = await approveEdited({ tool: "tool:wire", node: "tool:wire" });
    expect([prompt, pay.received, wire.received]).toEqual([
      expect.stringContaining('"tool:wire"'),
      [],
      [{ amount: 250 }],
    ]);
  });

  test("a question's text cannot be edited by itself", async () => {
    const { approveEdited } = await paying(inCents);
    expect(shownIn(await approveEdited({ question: 'Allow?\n{"amount":1}' }))).toEqual({ amount: 25_000 });
  });

  test.each([
    ["another tool", plain, false, { tool: "tool:wire" }],
    ["another node", plain, false, { node: "tool:wire" }],
    ["no node", plain, false, { node: "nowhere" }],
    ["bad arguments", plain, false, { args: { amount: "80" } }],
    ["a transform that could not be shown", inCents, true, { args: { amount: 80 } }],
    ["a default made afresh", plain.extend({ id: z.string().default(randomUUID) }), false, { args: { amount: 80 } }],
  ])("nothing runs that was not shown: %s", async (_, input, bySelector, edit) => {
    const { approveEdited, pay, wire, told } = await paying(input, bySelector);
    await approveEdited(edit);
    expect([pay.received, wire.received, told()[0]?.isError]).toEqual([[], [], true]);
  });

  test("an answer that was already given does not carry over", async () => {
    const { resume, question, fork, options } = await paying(plain);
    await resume({ answers: { [question.id]: { value: true } } });
    const { steps } = await readRun(options.journal, "r");
    const at = steps.findIndex(({ node }) => node === "approve") + 1;
    await expect(fork({ args: { amount: 80 } }, at)).rejects.toMatchObject({ code: "edit_refused" });
  });
});

test.each([
  ["gains a transform", plain, inCents],
  ["loses a transform", inCents, plain],
  ["gains a default", plain, plain.extend({ express: z.boolean().default(true) })],
])("an approval does not cover a tool whose schema %s while it waits", async (_, before, input) => {
  const { resume, question, brain, wire, told } = await paying(before);
  const changed = spy("pay", { ...WRITES, input });
  await resume({ registry: createRegistry([brain, changed, wire]), answers: { [question.id]: { value: true } } });
  expect([changed.received, told()[0]?.content]).toEqual([
    [],
    expect.stringContaining("differ from those that were approved"),
  ]);
});

test("a default that reads the clock is kept as it was shown", async () => {
  let now = 0;
  const { resume, question, pay } = await paying(plain.extend({ at: z.date().default(() => new Date(now)) }));
  now += 60_000;
  await resume({ answers: { [question.id]: { value: true } } });
  expect([shownIn(question).at, pay.received]).toEqual([new Date(0).toJSON(), [{ amount: 250, at: new Date(0) }]]);
});
