import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "node:util";
import { vi } from "vitest";
import type { Block, Page } from "./page.ts";

// A module is written beside its page, so that imports resolve as the reader sees them.
// The process id keeps two test runs in one checkout apart.
const SUFFIX = `.${process.pid}.snippet.mts`;
const END_OF_BLOCK = "\0";

/** Joins blocks into a module in which every line keeps the number that it has on the page. */
function joined(blocks: Block[], closingFence = ""): string {
  const lines: string[] = [];
  for (const { line, text } of blocks) {
    lines.length = line;
    lines.push(...`${text}${closingFence}`.split("\n"));
  }
  return lines.join("\n");
}

/** Compiles all pages in one run of tsc. An error in a page starts with `path(line,column)`. */
export function typeErrors(root: string, pages: Page[]): string[] {
  const config = join(root, `${process.pid}.snippet.json`);
  const files = pages.map(({ path, blocks }) => {
    const file = join(root, path + SUFFIX);
    writeFileSync(file, joined(blocks.filter(({ kind }) => kind === "run" || kind === "no-run")));
    return file;
  });
  writeFileSync(config, JSON.stringify({ extends: "./tsconfig.base.json", files }));

  const tsc = spawnSync("node_modules/.bin/tsc", ["-p", config, "--noEmit", "--pretty", "false"], {
    cwd: root,
    encoding: "utf8",
  });
  for (const file of [config, ...files]) rmSync(file);

  if (tsc.status === 0) return [];
  if (!tsc.stdout) throw new Error(`tsc did not run: ${tsc.error ?? tsc.stderr}`);
  return tsc.stdout
    .replaceAll(SUFFIX, "")
    .trim()
    .split(/\n(?=\S)/);
}

/** Runs a page, and returns what each of its blocks printed. */
export async function runPage(root: string, { path, blocks }: Page): Promise<string[]> {
  const file = join(root, path + SUFFIX);
  const runnable = blocks.filter(({ kind }) => kind === "run");
  writeFileSync(file, joined(runnable, `;console.log(${JSON.stringify(END_OF_BLOCK)});`));

  let printed = "";
  const log = vi.spyOn(console, "log").mockImplementation((...values) => {
    printed += `${format(...values)}\n`;
  });
  try {
    await import(file);
  } finally {
    log.mockRestore();
    rmSync(file);
  }
  return printed.split(`${END_OF_BLOCK}\n`);
}
