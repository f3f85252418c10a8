import { type InDoubt, resolveNodeContract } from "pactgraph";
import { crashAtEveryWrite } from "pactgraph/testing";
import { expect } from "vitest";
import { step } from "../../runner/step.ts";
import { visit } from "../../runner/visit.ts";
import { memorySite } from "../site.ts";
import { file, publisher, reconcile, recover, release, sayYes, scenario, state } from "../solution/pipeline.ts";
import { onStage, openQuestion } from "../stage.ts";

const work = { file, release };

step(
  "1. The publisher posts the draft under the visit's own key",
  "Call site.publish(draft, idempotencyKey), and write the url of the post that it returns.",
  async () => {
    const site = memorySite();
    const publish = publisher(site);
    await visit(state, { publish }, { draft: "A draft" }, {});
    const { envelope } = await visit(state, { publish }, { draft: "A draft" }, {});
    const [first, second] = site.posts();

    expect(second?.text, "the text posted").toBe("A draft");
    expect(envelope.get("url")?.value, "url").toBe("/posts/2");
    expect(second?.reference, "the reference in a second run").not.toBe(first?.reference);
  },
);

step("1. The publisher is not to be repeated", "Give it `contract: SINGLE_SHOT`.", () => {
  expect(resolveNodeContract(publisher(memorySite()))).toMatchObject({
    sideEffectClass: "external",
    idempotency: "single-shot",
  });
});

step(
  "2. A yes approves one revision, and no other",
  'Answer under questionId. Await resume inside the try, and return "stale" for the code answer_stale.',
  () =>
    onStage(work, async ({ site, sealed, stored, asked }) => {
      const next = openQuestion(await sayYes(sealed, stored, asked));

      expect(await sayYes(sealed, stored, asked), "the same yes again").toBe("stale");
      expect(site.posts(), "posts before the second approval").toEqual([]);
      expect(await sayYes(sealed, stored, next), "a yes to the second question").toMatchObject({ status: "completed" });
    }),
);

step("2. Other errors are not taken for a stale yes", "Check the error's `code`, and throw any other again.", () =>
  onStage(work, async ({ sealed, stored, asked }) => {
    await expect(sayYes(sealed, { ...stored, runId: "no-such-run" }, asked)).rejects.toHaveProperty("code");
  }),
);

step(
  "3. A post that is there completes the visit, and a missing one is retried",
  "Look in site.posts() for a reference equal to doubt.idempotencyKey. Other posts may be there too.",
  () => {
    const site = memorySite();
    const cause = { code: "interrupted", message: "The process stopped." };
    const doubt: InDoubt = { kind: "in-doubt", id: "doubt", node: "publish", idempotencyKey: "ours", calls: [], cause };

    site.publish("A draft", "earlier");
    expect(reconcile(site, doubt), "without our post").toMatchObject({ action: "retry" });
    site.publish("A draft", "ours");
    site.publish("A draft", "later");
    expect(reconcile(site, doubt), "with our post").toMatchObject({ action: "complete", writes: { url: "/posts/2" } });
  },
);

for (const moment of ["after", "before"] as const) {
  step(
    `4. A process killed just ${moment} posting leaves one post`,
    "Resume with takeOver: true, then again with a resolution under doubt.id. The post's reference must be the idempotencyKey.",
    () =>
      onStage(work, async ({ site, sealed, stored, crash }) => {
        crash(moment);
        const run = await recover(sealed, stored, site);

        expect(run.status).toBe("completed");
        expect(site.posts(), "posts").toMatchObject([{ text: "Monads chain computations." }]);
        expect(run.envelope.get("url")?.value, "url").toBe("/posts/1");
      }),
  );
}

step(
  "4. Recovery leaves a person's question open",
  'Only an item of kind "in-doubt" takes a resolution. If there is none, return the run as it is.',
  () =>
    onStage(work, async ({ site, sealed, stored, asked }) => {
      expect(openQuestion(await recover(sealed, stored, site))).toBe(asked);
    }),
);

step(
  "5. The run survives a crash at every write",
  "Give the scenario an `answer` that says yes, and a `resolve` that calls reconcile.",
  async () => {
    const report = await crashAtEveryWrite(() => scenario(memorySite()));

    expect(report.unbroken.status, "the run without a crash").toBe("completed");
    expect(report.inDoubt, "runs left in doubt").toBe(0);
  },
);

step(
  "5. The scenario notices a double post",
  "Give it a `check` that throws unless the site has one post.",
  async () => {
    const blindly = () => ({ ...scenario(memorySite()), resolve: () => ({ action: "retry" as const }) });

    await expect(crashAtEveryWrite(blindly), "retrying every doubt").rejects.toThrow("After a crash");
  },
);
