import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";

const root = resolve(import.meta.dirname, "../..");

// A code is the first string given to something that makes an error or an issue, or the value of a `code`.
const MAKERS = "PactError|refusal|findings\\.(?:add|has)|issueAt|diagnostic|reject|fault|failure";
const CODE = new RegExp(`(?<=(?:\\b(?:${MAKERS})\\(\\s*(?:\\w+,\\s*)?|\\bcode(?::| =) )")[a-z_]+(?=")`, "g");

const source = readdirSync(join(root, "packages"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && entry.name !== "bench")
  .map(({ name }) => join(root, "packages", name, "src"))
  .flatMap((src) => readdirSync(src, { recursive: true, encoding: "utf8" }).map((file) => join(src, file)))
  .filter((file) => file.endsWith(".ts") && !file.endsWith("error-code.ts"))
  .map((file) => readFileSync(file, "utf8"))
  .join("\n");

// An entry is a table row that opens with its code.
const [, tables = ""] = readFileSync(join(root, "docs/errors.md"), "utf8").split("\n## Thrown\n");
const documented = new Set(tables.match(/(?<=^\| `)[a-z_]+(?=`)/gm));

test("every code in the source has an entry in docs/errors.md", () => {
  const raised = new Set(source.match(CODE));
  expect(raised).toContain("write_conflict");
  expect([...raised].filter((code) => !documented.has(code))).toEqual([]);
});

test("every entry in docs/errors.md is a code in the source", () => {
  expect(documented).toContain("node_failed");
  expect([...documented].filter((code) => !source.includes(`"${code}"`))).toEqual([]);
});

test("an editor offers every code that a PactError can have", () => {
  const offered = readFileSync(join(root, "packages/core/src/error-code.ts"), "utf8").match(/(?<=")[a-z_]+(?=")/g);
  const [ofErrors = ""] = tables.split("\n## Issues from seal\n");
  const codes = new Set(ofErrors.match(/(?<=^\| `)[a-z_]+(?=`)/gm));
  // It is only ever a warning.
  codes.delete("change_without_action");
  expect(offered).toEqual([...codes].sort());
});
