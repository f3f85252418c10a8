import { expect, test } from "vitest";
import { runProgram } from "./command.ts";

test("with no server and no address, the command says how to get one", async () => {
  const { status, stderr } = await runProgram("src/main.ts", [], { ...process.env, PATH: import.meta.dirname });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/--address.*brew install temporal/s)]);
});
