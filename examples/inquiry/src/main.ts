import { connectModels } from "@pactgraph/example-critic/model-flags";
import { say } from "@pactgraph/example-critic/terminal";
import { UsageError } from "@pactgraph/example-critic/usage-error";
import { createRegistry, execute, type RunEvent } from "pactgraph";
import { fakePlanner } from "./fake-planner.ts";
import { inquiry } from "./inquiry.ts";
import { HELP, type Options, parseOptions } from "./options.ts";
import { personAtTerminal, sampleAnswers } from "./person.ts";
import { WORKSHOP } from "./plan.ts";

const EXIT = { completed: 0, stopped: 1, misused: 2 };

const ENDINGS = {
  settled: "No unknown is open.",
  capped: "The questions are used up, and some unknowns are still open.",
  left: "The input ended, and some unknowns are still open.",
};

async function inquire({ maxQuestions, models }: Options): Promise<number> {
  const { planner = fakePlanner() } = await connectModels(models);
  const chosen = models.planner;
  say(
    chosen
      ? `The model is ${chosen.model} at ${chosen.baseUrl}.`
      : "The model is a fake: a few rules, not a language model.",
  );
  const atTerminal = process.stdin.isTTY && process.stderr.isTTY;
  say(
    atTerminal
      ? 'Answer "skip" to defer a question. Ctrl-D ends.'
      : "There is no terminal to ask at, so these are sample answers.",
  );

  const person = atTerminal ? personAtTerminal() : sampleAnswers();
  const interrupt = new AbortController();
  process.once("SIGINT", () => interrupt.abort());
  const run = await execute(
    inquiry(maxQuestions),
    { plan: WORKSHOP },
    { registry: createRegistry([planner]), signal: interrupt.signal, onQuestion: person.answer, onEvent: showOutcome },
  ).finally(person.close);

  if (run.status === "completed") say(`\n${ENDINGS[run.outcome]}`);
  else
    say(
      run.status === "failed" ? `\nFailed (${run.error.code}): ${run.error.message}` : `\nThe run was ${run.status}.`,
    );
  // Also after a failure, so that the answers given so far are not lost.
  printJson(run.envelope.get("plan")?.value);
  return run.status === "completed" ? EXIT.completed : EXIT.stopped;
}

function showOutcome(event: RunEvent): void {
  if (event.type === "node-end" && event.node === "update") say(`  proposal: ${event.outcome}`);
}

/** JSON leaves DEL and the C1 controls as they are, and a terminal would obey them. */
function printJson(value: unknown): void {
  const escaped = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  console.log(JSON.stringify(value, null, 2).replace(/[\x7f-\x9f]/g, escaped));
}

try {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) process.stdout.write(HELP);
  else process.exitCode = await inquire(options);
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  say(error.message);
  process.exitCode = EXIT.misused;
}
