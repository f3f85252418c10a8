import { readRun } from "pactgraph";
import { expect, test } from "vitest";
import { site, soleId } from "./support/site.ts";

const HOUR = 3_600_000;

test.each([
  ["complete", ["cancel car", "cancel hotel", "cancel flight"]],
  ["retry", ["cancel car", "cancel hotel", "cancel hotel", "cancel flight"]],
] as const)(
  "a process killed in an undo leaves it in doubt, and the rest follow in order: %s",
  async (action, undos) => {
    const { worker, ran, open } = site();
    const [doomed, heir] = await Promise.all([worker(), worker()]);
    const trip = { graph: "trip", runId: "r" } as const;
    const death = await doomed.order({ ...trip, call: "execute", after: { node: "cancel hotel", signal: "SIGKILL" } });
    expect(death.status).toBe("SIGKILL");

    const found = await heir.order({ ...trip, call: "resume", takeOver: true });
    expect(found).toMatchObject({ status: "suspended", waiting: [{ kind: "in-doubt", node: "hotel/undo" }] });
    const resolutions = { [soleId(found)]: { action } };
    const declined = { status: "failed", code: "node_failed", message: expect.stringContaining("declined") };
    expect(await heir.order({ ...trip, call: "resume", resolutions })).toMatchObject(declined);
    expect(await heir.order({ ...trip, call: "resume" })).toMatchObject(declined);
    expect(ran("r")).toEqual(["book flight", "book hotel", "book car", ...undos]);
    expect((await readRun(open(), "r")).undone).toEqual(["car", "hotel", "flight"]);
  },
);

test.each([false, true])(
  "of an answer and its deadline in two processes, one counts (take over: %s)",
  async (takeOver) => {
    const { worker, ran, open } = site();
    const workers = await Promise.all([worker(), worker()]);
    const journal = open();
    const winners = new Set<string | undefined>();
    for (let round = 0; round < 100; round++) {
      const [person, waker] = round % 2 ? workers : ([workers[1], workers[0]] as const);
      const run = { graph: "deadline", runId: `round ${round}`, call: "resume" } as const;
      const answers = { [soleId(await person.order({ ...run, call: "execute", now: 0 }))]: { value: true } };
      // Each clock says that its own side is right. In one round each, a side is let finish first.
      const answer = () => person.order({ ...run, takeOver, answers, now: HOUR - 1 });
      const wake = () => waker.order({ ...run, takeOver, now: HOUR });
      const [first, second] = round % 4 < 2 ? [answer, wake] : [wake, answer];
      const leading = first();
      if (round === 0 || round === 2) await leading;
      const replies = await Promise.all([leading, second()]);
      for (const { code = "run_busy" } of replies) expect(code).toMatch(/^(run_busy|answer_stale)$/);

      // A takeover can cut off an effect, or come between a decision and its record.
      const rest = await waker.order({ ...run, now: HOUR });
      if (rest.status === "suspended") {
        const action = ran(run.runId).length > 0 ? "complete" : "retry";
        await waker.order({ ...run, now: HOUR, resolutions: { [soleId(rest)]: { action } } });
      }
      const { status, steps, incidents } = await readRun(journal, run.runId);
      const answered = incidents.some(({ type }) => type === "answered");
      expect([status, steps[0]?.outcome, ran(run.runId)]).toEqual(
        answered ? ["completed", "done", ["pay"]] : ["completed", "expired", ["lapse"]],
      );
      if (replies[first === answer ? 0 : 1].status === "completed") expect(answered).toBe(true);
      winners.add(steps[0]?.outcome);
    }
    expect(winners.size).toBe(2);
  },
);
