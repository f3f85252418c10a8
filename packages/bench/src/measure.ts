import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Sample, SamplesOf } from "./results.ts";
import type { Section } from "./rows.ts";
import { withServer } from "./server.ts";
import { rotate } from "./statistics.ts";

const SIDES_FOLDER = join(import.meta.dirname, "../sides");

/** Takes every sample of a section, with a new server if it needs one. */
export async function measure(section: Section, rounds: number): Promise<SamplesOf> {
  const samples = new Map<string, Sample[]>();
  const samplesOf = (command: readonly string[]) => samples.get(command.join(" ")) ?? [];
  const { server, comparisons = [], growth = [] } = section;
  const rows = [...comparisons.map((row) => ({ ...row, commands: row.sides.map(row.command) })), ...growth];

  function takeRounds(address?: string): void {
    for (let round = 0; round < rounds; round++) {
      for (const { title, commands, once } of rows) {
        if (once && round > 0) continue;
        console.error(`Round ${round + 1} of ${rounds}: ${title}`);
        for (const command of rotate(commands, round)) {
          const taken = samplesOf(command);
          if (taken.length === round) samples.set(command.join(" "), [...taken, takeSample(command, address)]);
        }
      }
    }
  }

  if (server) await withServer(server, takeRounds);
  else takeRounds();
  return samplesOf;
}

function takeSample(command: readonly string[], address: string | undefined): Sample {
  // On the checkout's disk, because the system's temporary folder may be memory, where a sync is free.
  mkdirSync(join(SIDES_FOLDER, ".pactgraph"), { recursive: true });
  const folder = mkdtempSync(join(SIDES_FOLDER, ".pactgraph/sample-"));
  // Nothing else is inherited, so no tracing key or NODE_OPTIONS reaches a side.
  const env = {
    PATH: process.env.PATH,
    SERVER: address,
    NODE_ENV: "production",
    MASTRA_TELEMETRY_DISABLED: "1",
    LANGSMITH_TRACING: "false",
  };
  const args = command[0] === "import.js" ? command : ["--expose-gc", "--no-deprecation", ...command, folder];
  try {
    return JSON.parse(execFileSync(process.execPath, args, { cwd: SIDES_FOLDER, env, encoding: "utf8" }));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
