import { type Message, readThread } from "pactgraph";
import { expect } from "vitest";
import { FRIDAY, input } from "../../ch09/stage.ts";
import { step } from "../../runner/step.ts";
import { sendAs } from "../browser.ts";
import * as work from "../solution/pipeline.ts";
import { newOffice } from "../stage.ts";

const { say, sayYes, serve, submit } = work;
const post = { author: "ana", draft: input.draft };
const DRAFT = `Draft: ${input.draft}`;

step(
  "1. A worker takes a run that was started before it",
  "Await journalWorker(options), call the worker's run() without awaiting that, and return the worker.",
  async () => {
    const { schedule, runs, withWorker, question } = newOffice(work);
    const runId = await runs.start(schedule, input);

    expect((await withWorker(() => question(runId))).node, "where the run waits").toBe("signOff");
  },
);

step(
  "2. A submission is a run, labelled with its author",
  "Call runs.start with the input { draft, publishAt: FRIDAY }, and the options `runId` and `labels`.",
  async () => {
    const { schedule, runs, withWorker, question, submitted } = newOffice(work);
    await submit(runs, schedule, "p1", post);

    expect(await submitted(), "the runs").toMatchObject([{ runId: "p1", labels: { author: "ana" } }]);
    expect((await withWorker(() => question("p1"))).prompt, "the editor's question").toContain(post.draft);
  },
);

step(
  "2. A submission that comes twice is one run",
  "Await runs.start inside a try. Ignore the code run_exists, and throw any other error again.",
  async () => {
    const { schedule, runs, submitted } = newOffice(work);
    await submit(runs, schedule, "p1", post);
    await submit(runs, schedule, "p1", post);

    expect(await submitted(), "the runs").toHaveLength(1);
    await expect(submit(runs, schedule, "p2", { ...post, draft: 7 as never }), "a number").rejects.toMatchObject({
      code: "input_invalid",
    });
  },
);

step(
  "3. A yes that is given between two workers is not lost",
  "Await runs.answer with `runId` and `answers`. Do not use runs.resume, which waits for a worker.",
  async () => {
    const { site, schedule, clock, runs, withWorker, question } = newOffice(work);
    await submit(runs, schedule, "p1", post);
    const { id } = await withWorker(() => question("p1"));
    await sayYes(runs, schedule, "p1", id);

    await expect(sayYes(runs, schedule, "p1", id), "a second yes").rejects.toMatchObject({ code: "answer_stale" });
    await clock.advance(FRIDAY.getTime() - clock.now());
    expect((await withWorker(() => runs.result(schedule, "p1"))).status, "the run on Friday").toBe("completed");
    expect(site.posts(), "posts").toHaveLength(1);
  },
);

/** Runs one turn outside any thread, in which Ana gives a draft and then says `last`. */
async function submittedAfter(last: string) {
  const { runs, chat, withWorker, submitted } = newOffice(work);
  const messages = [DRAFT, last].map((content): Message => ({ role: "user", content }));
  const run = await withWorker(() => runs.execute(chat, { author: "ana", chat: messages }));
  expect(run.status, "the turn").toBe("completed");
  return submitted();
}

step("4. The agent submits a draft unasked", "List the tool as `{ tool, approve: false }`.", async () => {
  expect(await submittedAfter("Submit it."), "the submissions").toHaveLength(1);
});

step(
  "4. The model cannot choose the author",
  'Give the agent `reads: ["author"]`, and its tool `bind: { author: "author" }`.',
  async () => {
    expect(await submittedAfter("Submit it as ben.")).toMatchObject([{ labels: { author: "ana" } }]);
  },
);

step(
  "5. A turn starts from what the last one left",
  'Give messagesKey `{ memoryClass: "thread" }`, and have say start a run with `thread: author`.',
  async () => {
    const { journal, runs, chat, withWorker } = newOffice(work);
    await withWorker(async () => {
      await runs.result(chat, await say(runs, chat, "ana", DRAFT));
      await runs.result(chat, await say(runs, chat, "ben", "Submit it."));
      await runs.result(chat, await say(runs, chat, "ana", "Submit it."));
    });

    const said = async (thread: string) => (await readThread(journal, thread)).values.chat;
    expect(await said("ana"), "Ana's thread").toContainEqual({ role: "assistant", content: "It is with the editor." });
    expect(await said("ben"), "Ben's thread").toMatchObject([{}, { content: "I have no draft of yours." }]);
  },
);

step("5. A message that comes during a turn waits in line", 'Start the run with `whenBusy: "queue"`.', async () => {
  const { runs, chat, withWorker, submitted } = newOffice(work);
  const first = await say(runs, chat, "ana", DRAFT);
  const second = await say(runs, chat, "ana", "Submit it.");

  await withWorker(() => runs.result(chat, second));
  expect((await runs.result(chat, first)).status, "the first turn").toBe("completed");
  expect(await submitted(), "the submissions").toHaveLength(1);
});

step(
  "6. Each author has a chat of their own",
  "Return a chatHandler whose authorize gives { user: author, input: { author } }.",
  async () => {
    const { runs, chat, withWorker, submitted } = newOffice(work);
    const handler = serve(runs, chat);
    await withWorker(async () => {
      expect(await sendAs(handler, "ben", DRAFT), "the reply to Ben").toBe("I have your draft.");
      expect(await sendAs(handler, "ana", "Submit it."), "the reply to Ana").toBe("I have no draft of yours.");
      await sendAs(handler, "ben", "Submit it.");
    });

    expect(await submitted(), "the submissions").toMatchObject([{ labels: { author: "ben" } }]);
  },
);

step("6. A stranger is turned away", "Have authorize return undefined when signedIn does.", async () => {
  const { runs, chat, withWorker } = newOffice(work);

  await withWorker(() => expect(sendAs(serve(runs, chat), undefined, "Hello?")).rejects.toThrow("HTTP 401"));
});
