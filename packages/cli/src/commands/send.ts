import type { Command } from "commander";
import { PactError, send } from "pactgraph";
import { parseAnswer, payloadSchemaOf } from "../answers.ts";
import { offering } from "../continuation.ts";
import { type Flags, withModuleFlag } from "../flags.ts";
import { withJournal } from "../journal.ts";
import { readLocated } from "../located.ts";
import { loadModuleOf } from "../module.ts";
import { commandLine } from "../terminal/command-line.ts";
import { report } from "../terminal/output.ts";

interface SendFlags extends Flags {
  id?: string;
  module?: string;
  payloadFile?: string;
}

export function addSend(program: Command): void {
  const command = program
    .command("send")
    .description("store a message for a run; it runs no node")
    .argument("<run>", "the run's id")
    .argument("<topic>", "the topic of one of its receive nodes")
    .argument("[payload]", "JSON or plain text")
    .option("--payload-file <file>", "the payload from a JSON or YAML file, or - for standard input")
    .option("--id <id>", "your own id for the message; a second one with that id is ignored");
  withModuleFlag(command).action(async (runId: string, topic: string, text: string | undefined, flags: SendFlags) => {
    const { id, payloadFile, db, schema, module } = flags;
    if (text !== undefined && payloadFile !== undefined) {
      throw new PactError("usage_invalid", "Give the payload either as an argument or with --payload-file.");
    }
    const fromFile = payloadFile === undefined ? undefined : (await readLocated(payloadFile)).data;
    await withJournal(flags, "refuse", async (journal) => {
      const { graph } = await loadModuleOf(await journal.summary(runId), module);
      const payload = text === undefined ? fromFile : parseAnswer(text, payloadSchemaOf(graph.plan, topic));
      await send(graph, { journal, runId, topic, payload, ...(id !== undefined && { id }) });
    });
    const resume = commandLine("resume", [runId], { db, schema, module });
    const { commands, lines } = offering("Unless a worker serves the run, go on with:", resume);
    report({ json: { runId, topic, commands }, lines: [`Run ${runId} has the message on ${topic}.`, ...lines] });
  });
}
