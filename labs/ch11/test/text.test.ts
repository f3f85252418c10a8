// Makes each edit that the text asks for, in a copy of the solution, and expects the output that the text shows.
import { graph, seal } from "pactgraph";
import { expect, test } from "vitest";
import { publisher } from "../../ch07/solution/pipeline.ts";
import { chapter, withIssue } from "../../runner/text.ts";
import { demo } from "../demo.ts";
import { revise, state, triage } from "../nodes.ts";
import * as work from "../solution/pipeline.ts";
import { type Blog, newBlog, onCheck } from "../stage.ts";

const { expectShown, solutionWith, transcript } = chapter(import.meta.dirname);
const linesOf = (output: string, from: number, to?: number) => output.split("\n").slice(from, to).join("\n");

/** The starter's way from a comment to a post. The reader may have edited the starter itself. */
const unreviewed = (check: { untrusted?: ["comment"] }) => (blog: Blog) =>
  seal(
    graph(state, {
      name: "corrections",
      input: ["draft", "comment"],
      ...check,
      nodes: { triage, revise, publish: publisher(blog.site) },
      start: "triage",
      edges: { triage: { correction: "revise", spam: "done" }, revise: "publish", publish: "done" },
    }),
  );

test("the text shows the transcript", () => expectShown(transcript()));

test("at first the comment is published, and the page is stopped", async () => {
  const { glossary, factChecker } = await solutionWith("trustedResult: true,", "");

  expectShown(await demo({ glossary, factChecker, corrections: unreviewed({}) }, []));
});

test("until the glossary is trusted, only a URL that the author gave is fetched unasked", async () => {
  const wary = await solutionWith("trustedResult: true,", "");

  expect((await onCheck(wary, "https://wiki.example/monad")).asked).toEqual([]);
  expectShown((await onCheck(wary)).asked.join());
});

test("seal shows both ways from the comment to publish", async () => {
  expectShown(linesOf(await demo({ ...work, corrections: unreviewed({ untrusted: ["comment"] }) }, []), 1, 4));
});

test.each([
  ["a waiver of the route does not cover a key", 'keys: ["comment"], ', "", "quarantine"],
  ["a waiver of a key does not cover the route", ", route: true", "", "quarantine"],
  ["a question clears nothing unless it says so", 'clears: { yes: "publish" },', "", "publish"],
])("%s", async (_, before, after, node) => {
  const { corrections } = await solutionWith(before, after);

  expect(() => corrections(newBlog())).toThrow(`untrusted_flow: node "${node}"`);
});

test("a yes clears no later effect", () => {
  const { site } = newBlog();
  const mailed = graph(state, {
    name: "mailed",
    input: ["draft", "comment"],
    untrusted: ["comment"],
    nodes: { revise, review: work.review, publish: publisher(site), mail: publisher(site) },
    start: "revise",
    edges: { revise: "review", review: { yes: "publish", no: "done" }, publish: "mail", mail: "done" },
  });

  expect(() => seal(mailed)).toThrow(withIssue("untrusted_flow"));
});

test("a careless yes publishes the comment's text", async () => {
  expectShown(linesOf(await demo(work, ["--careless"]), 8, 10));
});

test("an agent that refuses asks nobody", async () => {
  const refusing = await solutionWith('messages: "chat",', 'messages: "chat", afterUntrusted: "refuse",');

  expectShown(linesOf(await demo(refusing, []), -2));
});
