import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { parse } from "yaml";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { fuzz, textDamage } from "../../core/test/fuzz/fuzz.ts";
import { locate } from "../src/locate.ts";
import { MAIN, project } from "./project.ts";

const { save, cwd } = project();

function check(text: string) {
  const args = ["--max-old-space-size=1024", MAIN, "proposal", "check", save("large.yaml", text), "--json"];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 28 });
  return status === 2 ? JSON.parse(stdout).error.code : status;
}

const bomb = (leaf: string) =>
  `a0: &a0 ${leaf}\n${Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]\n`).join("")}`;

test.each([
  ["a million digits", () => JSON.stringify(Array(1_000_000).fill(7)), 1],
  ["16 MB of digits", () => JSON.stringify(Array(8_000_000).fill(7)), 1],
  ["a text of 15 MB", () => JSON.stringify({ file: "x".repeat(15_000_000) }), 1],
  ["the longest YAML list", () => "- 7\n".repeat(199_000), 1],
  ["the most keys", () => `{${Array.from({ length: 330_000 }, (_, n) => `k${n}`)}}`, 1],
  ["the most aliases", () => `[&a 7, ${"*a,".repeat(490_000)}]`, 1],
  ["a YAML list past the limit", () => "- 7\n".repeat(201_000), "limit_exceeded"],
  ["aliases that end in []", () => bomb("[]"), "limit_exceeded"],
  ["aliases that end in {}", () => bomb("{}"), "limit_exceeded"],
  ["the most open brackets", () => "[".repeat(999_000), "file_invalid"],
  ["the most stray brackets", () => "]".repeat(499_000), "file_invalid"],
])("%s is read or refused under a heap of 1 GB", (_, text, ending) => {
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

test.each(TEXTS)("%j means the same with its aliases written out", (text) => {
  expect(locate("f", text).data).toEqual(parse(text, { merge: true, logLevel: "error" }));
});

test.each([
  ["a: 1\nb: 2\na: 3", 'a key is repeated, in line 3: "a: 3"'],
  ['{"a": 1,\n"a": 2}', 'a key is repeated, in line 2: "\\"a\\": 2}"'],
  ["a: &a\n  b: *a", `an alias must come after its anchor's value, in line 2: "  b: *a"`],
  ["a: 1\n---\nb: 2", 'it holds more than one document, in line 2: "---"'],
  ["```yaml\na: 1\n```", 'Implicit keys need to be on a single line, in line 1: "```yaml"'],
])("%j is refused with its line", (text, problem) => {
  expect(() => locate("f", text)).toThrow(`The file "f" is not JSON or YAML: ${problem}.`);
});

test("a damaged file gives a value or a named error", async () => {
  const read = (texts: string[], at: number) => locate("f", texts[at] as string).lineOf("more.y[0]");
  expect(Object.keys(await fuzz({ texts: TEXTS, read, damage: textDamage })).sort()).toEqual(["file_invalid", "value"]);
});
