// Holds the manual to the code. It covers README.md, docs/**/*.md, examples/*/README.md and labs/**/README.md.
// The words after a block's opening fence say how the block is checked:
//
//   ts            Type-checked and run. A page's blocks are joined, in order, into one module, so import and
//                 declare each name once. Top-level await works. Show what must not compile with @ts-expect-error.
//   ts no-run     Type-checked with the rest of the page but not run: for code that needs a server or a key.
//   ts from=PATH  An excerpt, neither compiled nor run. Its lines must stand together in PATH, which is relative
//                 to the page. Indentation is ignored.
//   text output   Exactly what the last `ts` block above it printed with console.log.
//
// Blocks in other languages are left alone. Imports resolve from the page's folder, and code runs in an empty
// working directory. Errors carry the page's own line numbers.
//
// To check one page: npx vitest run docs/test -t docs/graphs.md

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { runPage, typeErrors } from "./modules.ts";
import { findPages, readPage } from "./page.ts";

const root = resolve(import.meta.dirname, "../..");
const pages = findPages(root).map((path) => readPage(root, path));

const unindented = (code: string) => `\n${code.trim().replace(/\s*\n\s*/g, "\n")}\n`;

let errors: string[];
beforeAll(() => {
  errors = typeErrors(root, pages);
});

test("the pages' code has no type errors in the files that it imports", () => {
  expect(errors.filter((error) => !pages.some(({ path }) => error.startsWith(`${path}(`)))).toEqual([]);
});

for (const page of pages.filter(({ blocks }) => blocks.length > 0)) {
  describe(page.path, () => {
    if (page.blocks.some(({ kind }) => kind === "run" || kind === "no-run")) {
      test("compiles", () => {
        expect(errors.filter((error) => error.startsWith(`${page.path}(`)).join("\n")).toBe("");
      });
    }

    if (page.blocks.some(({ kind }) => kind === "run" || kind === "output")) {
      test("runs, and prints what it shows", async () => {
        const scratch = mkdtempSync(join(tmpdir(), "pactgraph-docs-"));
        process.chdir(scratch);
        onTestFinished(() => {
          process.chdir(root);
          rmSync(scratch, { recursive: true });
        });

        const printed = await runPage(root, page);
        let blocksRun = 0;
        for (const { kind, line, text } of page.blocks) {
          if (kind === "run") blocksRun++;
          if (kind === "output") expect(printed[blocksRun - 1]?.trimEnd(), `${page.path}:${line}`).toBe(text.trimEnd());
        }
      });
    }

    for (const block of page.blocks) {
      if (block.kind !== "excerpt") continue;
      test(`line ${block.line} quotes ${block.from}`, () => {
        const source = readFileSync(resolve(root, dirname(page.path), block.from), "utf8");
        expect(unindented(source)).toContain(unindented(block.text));
      });
    }
  });
}
