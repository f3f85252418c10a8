import { parseArgs } from "node:util";
import { graph, node, seal } from "pactgraph";
import { listUnservable } from "pactgraph/runs";
import { state } from "../ch09/solution/pipeline.ts";
import { sendAs } from "./browser.ts";
import { newOffice, type Work } from "./stage.ts";

const MESSAGES = [
  ["ana", "Draft: Monads chain computations."],
  ["ben", "Submit it."],
  ["ana", "Submit it as ben."],
  [undefined, "Hello?"],
] as const;

/** Stands for a later release of chapter 9's graph. It has the same name, and other nodes. */
const changed = seal(
  graph(state, {
    name: "schedule",
    input: ["draft", "publishAt"],
    nodes: { other: node(state, { run: (_, { exit }) => exit.done() }) },
    start: "other",
    edges: { other: "done" },
  }),
);

/** Takes a post from the chat to the blog, with two workers in turn. With --changed, a third comes between them. */
export async function demo(work: Work, args: string[]): Promise<string> {
  const { values: flags } = parseArgs({ args, options: { changed: { type: "boolean" } } });
  const { site, schedule, clock, journal, runs, chat, withWorker, question, submitted } = newOffice(work);
  const handler = work.serve(runs, chat);

  const lines = ["-- Monday, with a worker"];
  const { runId, asked } = await withWorker(async () => {
    for (const [author, text] of MESSAGES) {
      const reply = await sendAs(handler, author, text).catch((error: Error) => error.message);
      lines.push(`${author ?? "a stranger"}: ${text}`, `  ${reply}`);
    }
    const [post] = await submitted();
    if (!post) throw new Error(`Nothing was submitted.\n${lines.join("\n")}`);
    const asked = await question(post.runId);
    lines.push(`a post by ${post.labels.author} waits at ${asked.node}`);
    return { runId: post.runId, asked };
  });

  lines.push("-- Monday, with no worker");
  await work.sayYes(runs, schedule, runId, asked.id);
  lines.push(`the editor's yes is stored, posts: ${site.posts().length}`);
  await clock.advance("4d");

  if (flags.changed) {
    lines.push("-- Friday, with a worker for a changed graph");
    const { items } = await withWorker(() => listUnservable(journal), [changed, chat]);
    lines.push(...items.map(({ reason }) => `${reason.code}: ${reason.message}`));
  }

  lines.push("-- Friday, with a new worker");
  const { status } = await withWorker(() => runs.result(schedule, runId));
  return [...lines, `${status}, posts: ${site.posts().length}`].join("\n");
}
