import type { Command } from "commander";
import { driveStored } from "../drive.ts";
import { type ResumeFlags, withResumeFlags } from "../flags.ts";

export function addResume(program: Command): void {
  const command = program
    .command("resume")
    .description("go on with a run from its last step")
    .argument("<run>", "the run's id");
  withResumeFlags(command).action((runId: string, flags: ResumeFlags) => driveStored(runId, flags));
}
