import { execute, graph, memoryJournal, type Node, resolveNodeContract, resume, seal, send } from "pactgraph";
import { fakeClock } from "pactgraph/testing";
import { expect } from "vitest";
import { step } from "../../runner/step.ts";
import { frontPage } from "../front-page.ts";
import { deliver, due, freer, objected, schedule, state } from "../solution/pipeline.ts";
import { FRIDAY, input, MONDAY, objection, onMonday, type Schedule } from "../stage.ts";

const message = { topic: "objection", payload: { reason: objection.reason } };

/** Starts one node in a graph of its own, on Monday. */
async function startAlone(subject: Node) {
  const spec = {
    name: "step",
    input: ["draft", "publishAt"],
    nodes: { subject },
    start: "subject",
    edges: { subject: "done" },
  };
  // The reader's node may have any keys and outcomes, so the checking is left to `seal`.
  const sealed = seal(graph(state, spec as never)) as Schedule;
  const stored = { runId: "alone", journal: memoryJournal(), clock: fakeClock(MONDAY) };
  const run = await execute(sealed, input, stored);
  if (run.status === "failed") throw run.error;
  return { sealed, stored, run };
}

const twoObjections = () =>
  graph(state, {
    name: "two",
    output: ["reason"],
    nodes: { first: objected, second: objected },
    start: "first",
    edges: { first: "second", second: "done" },
  });

step("1. The run sleeps until publishAt", 'Give sleep `reads: ["publishAt"]` and an `until` function.', async () => {
  const { sealed, stored, run } = await startAlone(due);

  expect(run.pending, "what it waits for").toMatchObject([{ kind: "timer", dueAt: FRIDAY }]);
  await stored.clock.advance("4d");
  expect((await resume(sealed, stored)).status, "the run on Friday").toBe("completed");
});

step(
  "2. An editor who does not answer in a day has not signed off",
  'Add `within: "1d"` to signOff, and lead its outcome `expired` to "abandon".',
  async () => {
    const { site, clock, started, wake } = await onMonday({ schedule });

    expect(started, "the question").toMatchObject({ waiting: [{ dueAt: new Date("2030-01-08T09:00Z") }] });
    await clock.advance("2d");
    expect(await wake(), "the run on Wednesday").toMatchObject({ status: "failed", error: { node: "abandon" } });
    expect(site.posts(), "posts").toEqual([]);
  },
);

step(
  "3. An objection's reason is written to the state",
  'Receive the topic "objection", with a payload of { reason }, and write `reason` in apply.',
  async () => {
    const { sealed, stored, run } = await startAlone(objected);

    expect(run.pending, "what it waits for").toMatchObject([{ kind: "topic", topic: "objection" }]);
    await expect(send(sealed, { ...stored, ...message, payload: { reason: 7 } }), "a number").rejects.toMatchObject({
      code: "payload_invalid",
    });
    await send(sealed, { ...stored, ...message });
    expect((await resume(sealed, stored)).envelope.get("reason")?.value, "reason").toBe(objection.reason);
  },
);

step(
  "4. A post that nobody objects to goes out on Friday, and no sooner",
  'Make embargo a race, add it to `nodes`, and lead signOff\'s "yes" to it. Its outcome `due` leads to "publish".',
  async () => {
    const { site, clock, answer, wake } = await onMonday({ schedule });

    expect((await answer(true)).status, "the run after the yes").toBe("suspended");
    await clock.advance("3d");
    expect((await wake()).status, "the run on Thursday").toBe("suspended");
    await clock.advance("1d");
    expect((await wake()).status, "the run on Friday").toBe("completed");
    expect(site.posts(), "posts").toHaveLength(1);
  },
);

step("4. An objection stops the post", 'Race both nodes, and lead the outcome `objected` to "abandon".', async () => {
  const { site, sealed, stored, answer, wake } = await onMonday({ schedule });
  await answer(true);
  await send(sealed, { ...stored, ...message });

  expect(await wake()).toMatchObject({ error: { message: expect.stringContaining(objection.reason) }, pending: [] });
  expect(site.posts(), "posts").toEqual([]);
});

step(
  "5. A post that is abandoned gives its slot back",
  "Have freer's node read `slot` and call page.free, and add `undo: { book: freer(page) }` to the graph.",
  async () => {
    const { page, answer } = await onMonday({ schedule });
    page.book("another post");
    const run = await answer(false);

    expect(run.undone, "undone").toEqual(["book"]);
    expect(page.booked(), "slots booked").toEqual(["slot-2"]);
  },
);

step("5. The undo declares its effect", "Give it the contract that booker has.", () => {
  expect(resolveNodeContract(freer(frontPage()))).toMatchObject({
    sideEffectClass: "external",
    idempotency: "replay-safe",
  });
});

step(
  "6. An event that is posted twice is one message",
  "Call send with the topic, a payload of { reason }, and the event's `id`.",
  async () => {
    const { sealed, stored } = await startAlone(twoObjections());

    expect(await deliver(sealed, stored, objection)).toBe("sent");
    expect(await deliver(sealed, stored, objection), "the same event again").toBe("sent");
    expect((await resume(sealed, stored)).status, "a run that waits for two messages").toBe("suspended");
    await deliver(sealed, stored, { id: "evt_2", reason: "The photo is not ours." });
    expect((await resume(sealed, stored)).envelope.get("reason")?.value, "reason").toBe("The photo is not ours.");
  },
);

step(
  "6. An objection to a post that is out is late",
  'Await send inside a try. Return "late" for the code run_ended, and throw any other error again.',
  async () => {
    const { sealed, stored, clock, answer, wake } = await onMonday({ schedule });
    await answer(true);
    await clock.advance("4d");
    await wake();

    expect(await deliver(sealed, stored, objection)).toBe("late");
    await expect(deliver(sealed, { ...stored, runId: "no-such-run" }, objection)).rejects.toHaveProperty("code");
  },
);
