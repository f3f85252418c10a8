import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";

type Check = { kind: "run" | "no-run" | "output" } | { kind: "excerpt"; from: string };

/** A fenced block that is checked. `line` is that of its opening fence, counted from 1. */
export type Block = Check & { line: number; text: string };

export interface Page {
  /** Relative to the repository's root. */
  path: string;
  blocks: Block[];
}

/** The paths of all pages whose code is checked. */
export function findPages(root: string): string[] {
  const below = (folder: string): string[] =>
    readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
      if (entry.name === "node_modules") return [];
      return entry.isDirectory() ? below(`${folder}/${entry.name}`) : [`${folder}/${entry.name}`];
    });

  return ["README.md", ...["docs", "examples", "labs"].flatMap(below)].filter(
    (path) => /^docs\/.*\.md$|^(examples\/[^/]+\/|labs\/.*)?README\.md$/.test(path) && existsSync(join(root, path)),
  );
}

export function readPage(root: string, path: string): Page {
  const tokens = new MarkdownIt().parse(readFileSync(join(root, path), "utf8"), {});
  const blocks = tokens.flatMap(({ type, info, map, content }): Block[] => {
    if (type !== "fence" || !map) return [];
    const line = map[0] + 1;
    const check = checkFor(info.trim(), `${path}:${line}`);
    return check ? [{ ...check, line, text: content }] : [];
  });
  return { path, blocks };
}

function checkFor(info: string, place: string): Check | undefined {
  if (info === "ts") return { kind: "run" };
  if (info === "ts no-run") return { kind: "no-run" };
  if (info === "text output") return { kind: "output" };
  if (info.startsWith("ts from=")) return { kind: "excerpt", from: info.slice("ts from=".length) };
  // A near miss would otherwise leave the block unchecked, and nobody would notice.
  if (/^(ts|typescript|text .*)\b/.test(info)) {
    throw new Error(`${place}: a block marked "${info}" would go unchecked; see docs/test/pages.test.ts`);
  }
  return undefined;
}
