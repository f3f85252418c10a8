import { type Capability, createRegistry, execute, type Message, type Question, type Sealed } from "pactgraph";
import { memorySite, type Site } from "../ch07/site.ts";
import { checker, fakeWeb, reviser, sorter } from "./fakes.ts";

/** A fake blog, with its count of comments and its folder for spam. */
export interface Blog {
  site: Site;
  comments: number;
  spam: string[];
}

export type Corrections = Sealed<{ draft: string; comment: string }>;
export type Checker = Sealed<{ chat: readonly Message[] }>;
export type FetchTool = ReturnType<typeof fakeWeb>["fetchPage"];

/** What the chapter's pipeline.ts exports. */
export interface Work {
  corrections(blog: Blog): Corrections;
  glossary: Capability;
  factChecker(fetchPage: FetchTool): Checker;
}

export const newBlog = (): Blog => ({ site: memorySite(), comments: 0, spam: [] });

/** Runs a graph to its end with an editor who gives one answer to everything, and gives what they were asked. */
async function withEditor<I>(sealed: Sealed<I>, input: I, capabilities: Capability[], value: boolean) {
  const asked: string[] = [];
  function onQuestion({ prompt }: Question) {
    asked.push(prompt);
    return { value };
  }
  const run = await execute(sealed, input, { registry: createRegistry(capabilities), onQuestion });
  if (run.status === "failed") throw run.error;
  return asked;
}

/** A reader comments on a post that has a typo. */
export async function onComment({ corrections }: Pick<Work, "corrections">, comment: string, editorSays: boolean) {
  const blog = newBlog();
  const input = { draft: "Monads chian computations.", comment };
  const asked = await withEditor(corrections(blog), input, [sorter, reviser], editorSays);
  return { ...blog, asked, posts: blog.site.posts().map(({ text }) => text) };
}

/** An author has an unpublished draft checked, perhaps against a page. The editor denies whatever is asked. */
export async function onCheck({ factChecker, glossary }: Omit<Work, "corrections">, url?: string) {
  const { fetchPage, requested } = fakeWeb();
  const chat: Message[] = [{ role: "user", content: `Check "Our scoop"${url ? ` against ${url}` : ""}` }];
  const asked = await withEditor(factChecker(fetchPage), { chat }, [checker, glossary, fetchPage], false);
  return { asked, requested };
}
