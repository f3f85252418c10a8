// Whatever is exported is kept for good, so a name is added by changing docs/exports.md on purpose.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";

const root = resolve(import.meta.dirname, "../..");
const read = (path: string) => readFileSync(join(root, path), "utf8");

const subpaths = Object.keys(JSON.parse(read("package.json")).exports)
  .filter((subpath) => subpath !== "./package.json" && subpath !== "./internal")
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
  const [, folder = "core", ...inside] = subpath.split("/");
  const inCore = `packages/core/src/${folder}.ts`;
  const index = existsSync(join(root, inCore)) ? inCore : join("packages", folder, "src", ...inside, "index.ts");
  const statements = /export (?:type )?\{([^}]*)\} from "[^"]+";/g;
  const declared = [...read(index).matchAll(statements)].flatMap(([, names]) => names?.match(/\w+(?=\s*(,|$))/g) ?? []);
  expect(read(index).replace(statements, ""), "an index holds only named re-exports").not.toContain("export");

  const values = Object.keys(await import(join(root, index))).sort();
  expect({ values, types: declared.filter((name) => !values.includes(name)).sort() }).toEqual(listed.get(subpath));
});

const sources = readdirSync(join(root, "packages"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => join("packages", name, "src"))
  .flatMap((src) => readdirSync(join(root, src), { recursive: true, encoding: "utf8" }).map((file) => join(src, file)))
  .filter((file) => file.endsWith(".ts"))
  .map(read);

test("the hover text of every public function has an example", () => {
  const isFunction = (name: string) => /^[a-z]/.test(name) && !["journalErrors", "workflowsPath"].includes(name);
  const functions = [...listed.values()].flatMap(({ values }) => values).filter(isFunction);
  const isExplained = (name: string) => {
    const declaration = new RegExp(
      `/\\*\\*((?:(?!\\*/)[^])*)\\*/\\nexport (?:async )?(?:function\\*?|const) ${name}\\b`,
    );
    const comments = sources.filter((text) => text.includes(name)).map((text) => declaration.exec(text)?.[1] ?? "");
    return comments.some((comment) => comment.includes("@example"));
  };
  expect(functions).toContain("execute");
  expect(functions.filter((name) => !isExplained(name))).toEqual([]);
});
