#!/usr/bin/env node
import { CommanderError } from "commander";
import { PactError } from "pactgraph";
import { handleInterrupts } from "./interrupt.ts";
import { createProgram } from "./program.ts";
import { claimOutput, EXIT, exit, reportError } from "./terminal/output.ts";

const args = process.argv.slice(2);
// Read ahead of the parser, whose own errors must come as JSON too.
claimOutput({ json: args.find((arg) => arg === "--json" || arg === "--") === "--json" });
handleInterrupts();
process.on("uncaughtException", crash);
process.on("beforeExit", () => crash("it waits for a promise that nothing is left to settle"));

try {
  await createProgram().parseAsync(args.length > 0 ? args : ["--help"], { from: "user" });
} catch (error) {
  if (error instanceof PactError) reportError(error, EXIT.refused);
  else if (!(error instanceof CommanderError)) crash(error);
  else if (error.exitCode !== 0) reportError(misuse(error), EXIT.refused);
}
await exit();

function misuse({ code, message }: CommanderError): PactError {
  const problem = code === "commander.help" ? "name a command" : message.replace(/^error: /, "").replace("\n(", " (");
  return new PactError("usage_invalid", `${problem}\nAdd --help to see the usage.`);
}

/** Stops at once, as a crash would: the journal holds what a resume needs. */
function crash(thrown: unknown): void {
  const cause = thrown instanceof Error ? thrown.message : String(thrown);
  reportError({ code: "command_crashed", message: `The command stopped unexpectedly: ${cause}` }, EXIT.failed);
  process.exit();
}
