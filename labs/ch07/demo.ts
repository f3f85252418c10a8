import { parseArgs } from "node:util";
import { type Run, resume } from "pactgraph";
import { crashAtEveryWrite } from "pactgraph/testing";
import { memorySite } from "./site.ts";
import { onStage, type Work } from "./stage.ts";

function describe(run: Run | "stale"): string {
  if (run === "stale") return run;
  if (run.status === "failed") return `failed with ${run.error.code}`;
  if (run.status !== "suspended") return run.status;
  const waiting = run.waiting.map((item) =>
    item.kind === "question" ? `asking at ${item.node}` : `in doubt at ${item.node} (${item.cause.code})`,
  );
  return `suspended, ${waiting.join(", ")}`;
}

async function crashEverywhere(work: Work): Promise<string> {
  try {
    const { crashes, inDoubt } = await crashAtEveryWrite(() => work.scenario(memorySite()));
    return `${crashes} crashes survived, ${inDoubt} left in doubt`;
  } catch (error) {
    return (error as Error).message.split("\n")[0] as string;
  }
}

/** Takes one stored run through a doubled yes, a killed process and its recovery; then runs the crash helper. */
export async function demo(work: Work, args: string[]): Promise<string> {
  const { values } = parseArgs({ args, options: { early: { type: "boolean" } } });
  const moment = values.early ? "before" : "after";

  return onStage(work, async ({ site, sealed, stored, asked, crash }) => {
    const lines = [
      `yes: ${describe(await work.sayYes(sealed, stored, asked))}`,
      `the same yes again: ${describe(await work.sayYes(sealed, stored, asked))}`,
    ];
    crash(moment);
    lines.push(
      `child: killed by SIGKILL just ${moment} posting`,
      `posts: ${site.posts().length}`,
      `takeover: ${describe(await resume(sealed, { ...stored, takeOver: true }))}`,
      `recover: ${describe(await work.recover(sealed, stored, site))}`,
      `posts: ${site.posts().length}`,
      `crash helper: ${await crashEverywhere(work)}`,
    );
    return lines.join("\n");
  });
}
