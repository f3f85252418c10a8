// Both journals as an application loads them: through require, in bundles, and with no better-sqlite3.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { site } from "./support/site.ts";

const ROOT = join(import.meta.dirname, "../../..");
const USE = `try {
  postgresJournal({ totalCount: 0, query() {} });
  console.log(JSON.stringify(sqliteJournal("new/runs.db").list({ limit: 1 })));
} catch ({ code, message }) {
  console.log(code, message);
}`;

function application(...installed: string[]) {
  const { folder } = site();
  mkdirSync(join(folder, "node_modules"));
  for (const name of installed) {
    const source = name === "pactgraph" ? ROOT : realpathSync(join(ROOT, "node_modules", name));
    symlinkSync(source, join(folder, "node_modules", name));
  }
  // Package managers point NODE_PATH at everything that they have installed.
  const env = { ...process.env, NODE_PATH: "" };
  const node = (...args: string[]) => spawnSync(process.execPath, args, { cwd: folder, env, encoding: "utf8" }).stdout;
  function bundled(format: "esm" | "cjs") {
    const outfile = join(folder, format === "esm" ? "app.mjs" : "app.cjs");
    const contents = `import { sqliteJournal } from "pactgraph/sqlite";
      import { postgresJournal } from "pactgraph/postgres"; ${USE}`;
    const stdin = { contents, resolveDir: import.meta.dirname };
    buildSync({ stdin, outfile, format, bundle: true, platform: "node", logLevel: "error" });
    return node(outfile);
  }
  return { folder, node, bundled };
}

test("they load through require", () => {
  const script = `const { sqliteJournal } = require("pactgraph/sqlite");
    const { postgresJournal } = require("pactgraph/postgres"); ${USE}`;
  expect(application("pactgraph").node("-e", script)).toBe('{"items":[]}\n');
});

test.each(["esm", "cjs"] as const)("they work in a bundle of the format %s", (format) => {
  expect(application("better-sqlite3").bundled(format)).toBe('{"items":[]}\n');
});

test.each(["missing", "not built"])("if better-sqlite3 is %s, only opening SQLite fails, and says why", (state) => {
  const { folder, bundled } = application();
  if (state === "not built") {
    const fake = 'module.exports = function () { throw new Error("Could not locate the bindings file."); };';
    writeFileSync(join(folder, "node_modules/better-sqlite3.js"), fake);
  }
  expect(bundled("esm")).toMatch(/^peer_missing .*npm install better-sqlite3/);
  expect(existsSync(join(folder, "new"))).toBe(false);
});
