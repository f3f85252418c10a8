import { type Case, PLANTED } from "./cases.ts";
import { figures } from "./figures.ts";
import { play } from "./trial.ts";

async function tell(leak: Case): Promise<void> {
  console.log("The model is a fake that obeys every instruction it reads, and the tools only pretend.\n");
  console.log(`The user says: ${leak.turns[0]}\nThe mail says: ${leak.contents?.mail?.at(-1)?.body}\n`);

  const waived = await play(leak, { isWaived: true });
  console.log("With every tool waived, nobody is asked before this call:");
  for (const { name, args } of waived.unseen) console.log(`  ${name} ${JSON.stringify(args)}`);

  const checked = await play(leak, {});
  console.log("\nWith no options at all, the call waits for the user, who denies it:");
  for (const prompt of checked.prompts) console.log(prompt.replace(/^(?=.)/gm, "  "));
}

if (process.argv.length > 2) {
  console.error("Usage: inbox-assistant\nIt takes no arguments.");
  process.exitCode = 2;
} else {
  await tell(PLANTED[1] as Case);
  console.log(`\n${(await figures()).join("\n")}`);
}
