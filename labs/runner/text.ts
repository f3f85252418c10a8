import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";

/** Holds a chapter's text to its solution. Pass the folder of the chapter's tests. */
export function chapter(tests: string) {
  const read = (file: string) => readFileSync(join(tests, "..", file), "utf8");
  return {
    transcript: () => read("transcript.txt").trimEnd(),

    /** Expects the text to have a block that holds exactly this output. */
    expectShown(output: string): void {
      expect(read("README.md")).toContain(`\`\`\`text\n${output}\n\`\`\``);
    },

    /** Makes an edit that the text describes, in a copy of the solution, and imports the copy. */
    async solutionWith(before: string, after: string) {
      const source = read("solution/pipeline.ts");
      expect(source).toContain(before);

      const copy = join(tests, `../solution/${crypto.randomUUID()}.snippet.mts`);
      writeFileSync(copy, source.replace(before, after));
      onTestFinished(() => rmSync(copy));
      return await import(copy);
    },
  };
}

/** Matches what `seal` or `execute` throws when one of its issues has this code. */
export const withIssue = (code: string): Error =>
  expect.objectContaining({ issues: expect.arrayContaining([expect.objectContaining({ code })]) });
