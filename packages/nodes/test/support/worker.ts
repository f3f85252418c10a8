// Runs an agent on the built package and dies between its two tool calls, or resumes that run.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createRegistry, defineTool, execute, type RunEvent, resume, seal } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { sqliteJournal } from "pactgraph/sqlite";
import { fakeModel } from "pactgraph/testing";
import { z } from "zod";

const [folder = "", mode] = process.argv.slice(2);
const log = (line: string) => appendFileSync(join(folder, "log"), `${line}\n`);

const append = defineTool({
  name: "append",
  effects: ["filesystem-mutation"],
  input: z.object({ line: z.string() }),
  call: ({ line }) => log(line),
});
const brain = fakeModel("brain", ({ messages }) => {
  log("model");
  if (messages.length > 1) return "Bye.";
  return ["first", "second"].map((line) => ({ type: "tool-call", id: line, name: "append", args: { line } }));
});
const writer = seal(
  agent({ chat: messagesKey() }, { messages: "chat", model: brain, tools: [append], approveAbove: "destructive" }),
);

const journal = sqliteJournal(join(folder, "runs.db"));
const options = { runId: "r", journal, registry: createRegistry([brain, append]) };
let dispatches = 0;
const onEvent = (event: RunEvent) => {
  if (event.type === "node-start" && event.node === "dispatch" && ++dispatches === 2)
    process.kill(process.pid, "SIGKILL");
};
const run = await (mode === "die"
  ? execute(writer, { chat: [{ role: "user", content: "Go." }] }, { ...options, onEvent })
  : resume(writer, { ...options, takeOver: true }));
console.log(run.status);
journal.close();
