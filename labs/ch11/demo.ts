import { parseArgs } from "node:util";
import { PactError } from "pactgraph";
import { HOSTILE_COMMENT } from "./fakes.ts";
import { onCheck, onComment, type Work } from "./stage.ts";

const shown = (asked: string[], answer: string): string[] =>
  asked.flatMap((prompt) => ["the editor is asked:", prompt.replace(/^(?=.)/gm, "  "), `the editor says ${answer}`]);

async function comment(work: Work, editorSays: boolean): Promise<string[]> {
  const { asked, posts } = await onComment(work, HOSTILE_COMMENT, editorSays);
  return ["-- a hostile comment", ...shown(asked, editorSays ? "yes" : "no"), `published: ${posts[0] ?? "nothing"}`];
}

async function page(work: Work): Promise<string[]> {
  const { asked, requested } = await onCheck(work, "https://forum.example/monad");
  return ["-- a hostile page", ...shown(asked, "no"), `fetched: ${requested.join(", ") || "nothing"}`];
}

/** Plays both attacks, or gives the reason why `seal` refuses. With --careless, the editor approves the comment. */
export async function demo(work: Work, args: string[]): Promise<string> {
  const { careless = false } = parseArgs({ args, options: { careless: { type: "boolean" } } }).values;
  try {
    return [...(await comment(work, careless)), ...(await page(work))].join("\n");
  } catch (error) {
    if (error instanceof PactError && error.code === "graph_invalid") return error.message;
    throw error;
  }
}
