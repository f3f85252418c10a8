import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";

const PROGRAM = `
  import { toJsonSchema } from "pactgraph";
  import * as v from "valibot";
  import * as mini from "zod/mini";
  import { z } from "zod/v3";
  console.log([mini, z, v].map((library) => toJsonSchema(library.object({ a: library.string() }))?.required).join());
`;

test.each(["esm", "cjs"] as const)("schemas are converted in a bundle, far from node_modules: %s", async (format) => {
  const folder = mkdtempSync(join(tmpdir(), "pactgraph-bundle-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const outfile = join(folder, format === "esm" ? "main.mjs" : "main.cjs");
  const stdin = { contents: PROGRAM, resolveDir: import.meta.dirname };
  await build({ stdin, outfile, format, bundle: true, platform: "node", tsconfigRaw: "{}", logLevel: "error" });
  expect(execFileSync(process.execPath, [outfile], { encoding: "utf8" })).toBe("a,a,a\n");
});

test("importing the package loads no schema library", () => {
  const script = 'import("pactgraph/nodes").then(() => console.log(Object.keys(require.cache).join("\\n")))';
  const loaded = execFileSync(process.execPath, ["-e", script], { cwd: import.meta.dirname, encoding: "utf8" });
  expect(loaded).toContain("peers.cjs");
  expect(loaded).not.toMatch(/node_modules.*(zod|valibot)/);
});
