import { Argument, type Command } from "commander";
import { PactError, type Resolution } from "pactgraph";
import { driveStored } from "../drive.ts";
import { decider, type ResumeFlags, valuesOf, withResumeFlags, withValuesFlags } from "../flags.ts";

interface ResolveFlags extends ResumeFlags {
  outcome?: string;
  writes?: string;
  writesFile?: string;
}

export function addResolve(program: Command): void {
  const actions = new Argument("<action>", "run it again, give it up, or record it as done");
  const command = program
    .command("resolve")
    .description("settle an effect in doubt, and go on with the run")
    .argument("<run>", "the run's id")
    .argument("<id>", "the doubt's id")
    .addArgument(actions.choices(["retry", "fail", "complete"]))
    .option("--outcome <name>", "with complete: the node's outcome, if it has several");
  withResumeFlags(withValuesFlags(command, "writes", "with complete: what the node would have written")).action(
    async (runId: string, id: string, action: Resolution["action"], flags: ResolveFlags) => {
      const resolution = await resolutionOf(action, flags);
      await driveStored(runId, flags, () => ({ resolutions: { [id]: resolution } }));
    },
  );
}

async function resolutionOf(action: Resolution["action"], flags: ResolveFlags): Promise<Resolution> {
  const { outcome, writes, writesFile } = flags;
  const by = decider(flags);
  if (action === "complete") {
    return { action, by, writes: await valuesOf("writes", writes, writesFile), ...(outcome && { outcome }) };
  }
  if ((outcome ?? writes ?? writesFile) === undefined) return { action, by };
  throw new PactError("usage_invalid", `--outcome and --writes go with complete, and not with ${action}.`);
}
