import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Sample, SamplesOf } from "./results.ts";
import type { Section } from "./rows.ts";
import { withServer } from "./server.ts";
import { rotate } from "./statistics.ts";

export const SIDES_FOLDER = join(import.meta.dirname, "../sides");

/** Takes every sample of the sections, with only the server running that a section needs. */
export async function measure(sections: readonly Section[], rounds: number): Promise<SamplesOf> {
  const samples = new Map<string, Sample[]>();
  const samplesOf = (command: readonly string[]) => samples.get(command.join(" ")) ?? [];

  function takeRounds(group: readonly Section[], address?: string): void {
    for (let round = 0; round < rounds; round++) {
      for (const { title, commands, isExact } of group.flatMap(rowsOf)) {
        if (isExact && round > 0) continue;
        console.error(`Round ${round + 1} of ${rounds}: ${title}`);
        for (const command of rotate(commands, round)) {
          const taken = samplesOf(command);
          if (taken.length === round) samples.set(command.join(" "), [...taken, takeSample(command, address)]);
        }
      }
    }
  }

  for (const [server, group] of Map.groupBy(sections, ({ server }) => server)) {
    if (server) await withServer(server, (address) => takeRounds(group, address));
    else takeRounds(group);
  }
  return samplesOf;
}

function rowsOf({ comparisons = [], growth = [] }: Section) {
  return [
    ...comparisons.map(({ title, sides, command }) => ({ title, commands: sides.map(command), isExact: false })),
    ...growth,
  ];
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
