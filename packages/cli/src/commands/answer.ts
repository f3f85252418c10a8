import type { Command } from "commander";
import { answerSchemaAt, parseAnswer } from "../answers.ts";
import { driveStored } from "../drive.ts";
import { decider, type ResumeFlags, withResumeFlags } from "../flags.ts";

export function addAnswer(program: Command): void {
  const command = program
    .command("answer")
    .description("answer a question, and go on with the run")
    .argument("<run>", "the run's id")
    .argument("<question>", "the question's id")
    .argument("<value>", "JSON or plain text; yes or no for a boolean");
  withResumeFlags(command).action((runId: string, id: string, text: string, flags: ResumeFlags) =>
    driveStored(runId, flags, ({ waiting, plan }, { graph }) => {
      const question = waiting.find((item) => item.id === id);
      // The module's schema is the one that will judge the answer, but it has no node under a path that was renamed.
      const shape = question ? answerSchemaAt(flags.renameNode ? plan : graph.plan, question.node) : {};
      return { answers: { [id]: { value: parseAnswer(text, shape), by: decider(flags) } } };
    }),
  );
}
