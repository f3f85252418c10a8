import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { findPages } from "./page.ts";

const root = resolve(import.meta.dirname, "../..");
const tokensOf = (file: string) => new MarkdownIt().parse(readFileSync(file, "utf8"), {});

function relativeLinks(file: string): string[] {
  return tokensOf(file)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
    .filter((link) => !URL.canParse(link))
    .map(decodeURI);
}

/** The anchors that GitHub gives a page's headings. It numbers those that repeat. */
function anchors(file: string): string[] {
  const slugs = tokensOf(file)
    .filter((_, index, tokens) => tokens[index - 1]?.type === "heading_open")
    .map(({ children }) => (children ?? []).map(({ content }) => content).join(""))
    .map((text) =>
      text
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
    );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

function resolves(link: string, page: string): boolean {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (anchor === undefined || (target.endsWith(".md") && anchors(target).includes(anchor)));
}

test.each([...findPages(root), "CONTRIBUTING.md", "CHANGELOG.md"])(
  "every relative link and anchor in %s resolves",
  (path) => {
    const page = join(root, path);
    expect(relativeLinks(page).filter((link) => !resolves(link, page))).toEqual([]);
  },
);

test("a missing file or heading does not pass for a link", () => {
  const links = ["docs/graphs.md#edges", "#install", "docs/graphs.md#install", "docs/absent.md"];
  expect(links.map((link) => resolves(link, join(root, "README.md")))).toEqual([true, true, false, false]);
});

test("the README links to every page of the manual and every example", () => {
  const pages = findPages(root).filter((path) => path.startsWith("docs/"));
  const examples = readdirSync(join(root, "examples")).map((name) => `examples/${name}/README.md`);
  const linked = relativeLinks(join(root, "README.md"));
  expect([...pages, ...examples].filter((path) => !linked.includes(path))).toEqual([]);
});
