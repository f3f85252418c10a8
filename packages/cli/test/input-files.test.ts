import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { parse } from "yaml";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { fuzz, textDamage } from "../../core/test/fuzz/fuzz.ts";
import { locate } from "../src/locate.ts";
import { MAIN, project } from "./project.ts";

const { save, cwd } = project();

function check(text: string) {
  const args = ["--max-old-space-size=512", MAIN, "proposal", "check", save("large.yaml", text), "--json"];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 28 });
  return status === 2 ? JSON.parse(stdout).error.code : status;
}

const bomb = (leaf: string) =>
  `a0: &a0 ${leaf}\n${Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]\n`).join("")}`;

test.each([
  ["a million digits", () => JSON.stringify(Array(1_000_000).fill(7)), 1],
  ["16 MB of digits", () => JSON.stringify(Array(8_000_000).fill(7)), 1],
  ["a YAML list of a million items", () => "- 7\n".repeat(1_000_000), 1],
  ["the most keys without values", () => `{${"a,".repeat(1_249_000)}}`, "file_invalid"],
  ["a YAML list past the limit", () => "- 7\n".repeat(4_000_000), "limit_exceeded"],
  ["aliases that end in []", () => bomb("[]"), "limit_exceeded"],
  ["aliases that end in {}", () => bomb("{}"), "limit_exceeded"],
  ["a million open brackets", () => "[".repeat(1_000_000), "file_invalid"],
])("%s is read or refused under a heap of 512 MB", (_, text, ending) => {
  expect(check(text())).toBe(ending);
});

const TEXTS = [
  "",
  "# only a comment\n",
  '{"a": [1, 2.5e3, null, true, "\\u00e9\\/"],\n\t"b": {"__proto__": 1}}',
  "base: &b {x: 1, y: [a, b]}\nmore:\n  <<: *b\n  y: ~\ntext: |\n  one\n  two\nfolded: >-\n  a\n  b\n",
  "day: 2026-01-02\nno: no\noctal: 0o17\nzeros: 007\nhex: 0x1F\ninf: .inf\n1: one\n",
  "day: !!timestamp 2026-01-02\nset: !!set {a, b}\nown: !env HOME\nlist: !mine [1]\nmap: !mine {a: 1}\n",
  "%YAML 1.1\n---\nyes: no\n",
  '{\n  "list": [\n1,\n2,\n],\n}',
];

test.each(TEXTS)("%j means what it does to the parser that rewrites ledgers", (text) => {
  expect(locate("f", text).data).toEqual(parse(text, { merge: true, logLevel: "error" }));
});

test("a damaged file gives a value or a named error", async () => {
  const read = (texts: string[], at: number) => locate("f", texts[at] as string).lineOf("more.y[0]");
  expect(Object.keys(await fuzz({ texts: TEXTS, read, damage: textDamage })).sort()).toEqual(["file_invalid", "value"]);
});
