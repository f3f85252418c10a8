// Whatever is exported is kept for good, so a name is added by changing docs/exports.md on purpose.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";

const root = resolve(import.meta.dirname, "../..");
const read = (path: string) => readFileSync(join(root, path), "utf8");

const subpaths = Object.keys(JSON.parse(read("package.json")).exports)
  .filter((subpath) => subpath !== "./package.json" && !subpath.startsWith("./internal/"))
  .map((subpath) => `pactgraph${subpath.slice(1)}`);

const listed = new Map(
  read("docs/exports.md")
    .split("\n## ")
    .slice(1)
    .map((section) => {
      const names = (label: string) => section.match(`\n${label}: (.*)`)?.[1]?.match(/\w+/g) ?? [];
      return [section.split("\n")[0], { values: names("Values"), types: names("Types") }];
    }),
);

test("the listing has every public subpath", () => {
  expect([...listed.keys()].sort()).toEqual(subpaths.toSorted());
});

test.each(subpaths)("%s exports what is listed, and nothing else", async (subpath) => {
  const index = `packages/${subpath.split("/")[1] ?? "core"}/src/index.ts`;
  const statements = /export (?:type )?\{([^}]*)\} from "[^"]+";/g;
  const declared = [...read(index).matchAll(statements)].flatMap(([, names]) => names?.match(/\w+(?=\s*(,|$))/g) ?? []);
  expect(read(index).replace(statements, ""), "an index holds only named re-exports").not.toContain("export");

  const values = Object.keys(await import(join(root, index))).sort();
  expect({ values, types: declared.filter((name) => !values.includes(name)).sort() }).toEqual(listed.get(subpath));
});
