// The linter holds the borders that CONTRIBUTING.md describes. A pattern that matches nothing would pass in silence,
// so this lints a small repository of right and wrong files with the real configuration.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const root = resolve(import.meta.dirname, "../..");
const CORE = "packages/core/src";

/** From the bottom up. */
const LAYERS = "state capability contract graph scheduler journal lifecycle visit stored driver service".split(" ");
/** What only an entry imports. */
const ABOVE_THE_LAYERS = ["explain", "remote"];

/** The paths of those files that the rule complains of. */
function refusedBy(rule: string, files: Record<string, string>): string[] {
  const folder = mkdtempSync(join(tmpdir(), "borders-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(root, "biome.json"), join(folder, "biome.json"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const flags = ["--vcs-enabled=false", "--reporter=json", "--max-diagnostics=none"];
  const { stdout } = spawnSync(join(root, "node_modules/.bin/biome"), ["lint", ...flags], {
    cwd: folder,
    encoding: "utf8",
  });
  const { diagnostics } = JSON.parse(stdout) as { diagnostics: { category: string; location: { path: string } }[] };
  return diagnostics.flatMap(({ category, location }) => (category.endsWith(`/${rule}`) ? location.path : [])).sort();
}

type Import = readonly [folder: string, specifier: string];

function expectBorders({ wrong, right }: Record<"wrong" | "right", readonly Import[]>): void {
  const pathOf = ([folder, specifier]: Import) => `${folder}/imports-${specifier.replace(/\W/g, "_")}.ts`;
  const files = [...wrong, ...right].map((one) => [pathOf(one), `export { name } from "${one[1]}";\n`]);
  expect(refusedBy("noRestrictedImports", Object.fromEntries(files))).toEqual(wrong.map(pathOf).sort());
}

test("only the Temporal driver imports the internal entry", () => {
  const packages = readdirSync(join(root, "packages"), { withFileTypes: true }).filter((one) => one.isDirectory());
  const others = packages.flatMap(({ name }) =>
    name === "temporal" ? [] : [`packages/${name}/src`, `packages/${name}/test`],
  );
  expectBorders({
    wrong: [...others, "examples/order/src", "labs/ch01", "docs/test"].map((folder) => [folder, "pactgraph/internal"]),
    right: [["packages/temporal/src", "pactgraph/internal"]],
  });
});

test("the package has one internal entry", () => {
  const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  expect(Object.keys(exports).filter((subpath) => subpath.includes("internal"))).toEqual(["./internal"]);
});

test("a journal imports only what anyone's can", () => {
  const from = (...specifiers: string[]) =>
    specifiers.flatMap((one): Import[] => [
      ["packages/sqlite/src", one],
      ["packages/postgres/src/queue", one],
    ]);
  expectBorders({
    wrong: from("pactgraph/runs", "pactgraph/authoring"),
    right: from("pactgraph", "pactgraph/store", "../a.ts"),
  });
});

test("no package reaches into another by a path", () => {
  const folders = ["nodes", "temporal", "sqlite", "core"].map((name) => `packages/${name}/src`);
  expectBorders({
    wrong: [
      ...folders.flatMap((folder): Import[] => [
        [folder, "../../chat/src/a.ts"],
        [folder, "../../chat/dist/a.js"],
      ]),
      [`${CORE}/graph`, "../../../chat/src/state/a.ts"],
      [`${CORE}/service`, "pactgraph/nodes"],
      ["examples/order/src", "../../../packages/core/src/a.ts"],
    ],
    right: [["packages/nodes/test", "../src/a.ts"]],
  });
});

test("each layer of core imports only those below it", () => {
  const all = [...LAYERS, ...ABOVE_THE_LAYERS];
  const folders = readdirSync(join(root, CORE), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(folders.map(({ name }) => name).sort(), "a new folder needs its place").toEqual(all.toSorted());
  const importing = (layer: string, others: string[]) =>
    others.map((other): Import => [`${CORE}/${layer}`, `../${other}/a.ts`]);
  expectBorders({
    wrong: [
      ...LAYERS.flatMap((layer, index) => importing(layer, all.slice(index + 1))),
      [`${CORE}/graph/compile`, "../../scheduler/a.ts"],
      [CORE, "./state/a.ts"],
    ],
    right: [
      ...LAYERS.flatMap((layer, index) => importing(layer, all.slice(0, index))),
      ...LAYERS.map((layer): Import => [`${CORE}/${layer}`, "../errors.ts"]),
    ],
  });
});

test("what runs in Temporal's sandbox imports nothing of Node's", () => {
  const from = (layer: string) =>
    ["node:crypto", "node:timers/promises"].map((one): Import => [`${CORE}/${layer}`, one]);
  expectBorders({ wrong: [...from("scheduler"), ...from("lifecycle")], right: from("driver") });
});

test.each(["import", "import type"])("no files %s each other in a circle", (keyword) => {
  const needing = (next: string) => `${keyword} { A as Next } from "./${next}.ts";\nexport class A { next?: Next }\n`;
  const circle = { [`${CORE}/a.ts`]: needing("b"), [`${CORE}/b.ts`]: needing("c"), [`${CORE}/c.ts`]: needing("a") };
  expect(refusedBy("noImportCycles", { ...circle, [`${CORE}/outside.ts`]: needing("a") })).toEqual(Object.keys(circle));
});
