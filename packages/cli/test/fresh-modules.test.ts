import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { project } from "./project.ts";

const { cwd, save } = project();

/** Loads a module, loads it again, edits a file and loads it once more. Gives the graph's name or the error's code. */
function afterEdit(imports: string, file: string, exports: string): string {
  save(file, `${exports} "before";`);
  save(
    "named.ts",
    `import { graph, node } from "pactgraph";
    ${imports}
    const idle = node({}, { run: (_: unknown, { exit }) => exit.done() });
    export default { graph: graph({}, { name, nodes: { idle }, start: "idle", edges: { idle: "done" } }) };`,
  );
  const script = `import assert from "node:assert";
    import { writeFileSync } from "node:fs";
    import { FreshModules } from "${new URL("../dist/fresh-modules.js", import.meta.url)}";
    const modules = new FreshModules();
    assert.equal(await modules.load("named.ts"), await modules.load("named.ts"));
    writeFileSync("${file}", '${exports} "after";');
    console.log(await modules.load("named.ts").then(({ graph }) => graph.plan.name, ({ code }) => code));`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd });
  return `${stdout}${stderr}`.trim();
}

save("between.ts", 'export * from "./name.ts";');

test.each([
  ['import { name } from /* the name */ "./name.ts";', "name.ts", "export const name =", "after"],
  ['import { name } from "./between.ts";', "name.ts", "export const name =", "after"],
  ['const { name } = await import("./name.ts");', "name.ts", "export const name =", "after"],
  ['const { name } = require("./name.cjs");', "name.cjs", "exports.name =", "after"],
  ['import { name } from "./name.mjs";', "name.mjs", "export const name =", "module_changed"],
  ['const name = "own"; // import { name } from "./name.mjs";', "name.mjs", "export const name =", "own"],
])("an edit behind `%s`", (imports, file, exports, expected) => {
  expect(afterEdit(imports, file, exports)).toBe(expected);
});
