import { expect, test } from "vitest";
import { runProgram } from "./command.ts";

test("the command names the worker of each node, prints the fixes, and leaves no worker behind", async () => {
  const address = process.env.PACTGRAPH_TEST_TEMPORAL as string;
  // The workers inherit standard error, so this returns only once they are gone.
  const { status, stdout, stderr } = await runProgram("src/main.ts", ["--address", address, "--yes"]);
  expect(status, stderr).toBe(0);
  expect(stdout).toContain("+A starter is a jar");

  const visits = [...stderr.matchAll(/^▸ (\w+) +on worker [AB] \(process \d+\)$/gm)];
  expect([...new Set(visits.map(([, node]) => node))]).toEqual(["drafter", "critic", "gate", "approve", "revise"]);
});
