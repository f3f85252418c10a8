// With `--mode measure`, this measures in earnest and rewrites the page. Otherwise it only shows that it could.
import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runProgram } from "./command.ts";

const PAGE = new URL("../../../docs/deployment.md", import.meta.url);
const FIGURES = /(?<=<!-- figures: .* throughput .* -->\n)[\s\S]*?(?=<!-- end of figures -->)/;
const inEarnest = process.env.MODE === "measure";

test("every set-up gets its row of figures", async () => {
  const { status, stdout, stderr } = await runProgram("test/measure.ts", inEarnest ? [] : ["--quick"]);
  expect(status, stderr).toBe(0);
  expect(stdout.match(/^\| \w+(?=( \| [\d,.]+){3} \|$)/gm)).toEqual(["| SQLite", "| PostgreSQL", "| Temporal"]);

  const page = readFileSync(PAGE, "utf8");
  expect(page).toMatch(FIGURES);
  if (inEarnest) {
    writeFileSync(
      PAGE,
      page.replace(FIGURES, () => `\n${stdout}\n`),
    );
    console.log(stdout);
  }
});
