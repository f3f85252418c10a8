import { lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { PactError } from "pactgraph";
import type { Flags } from "../flags.ts";
import { commandLine } from "../terminal/command-line.ts";
import { report } from "../terminal/output.ts";
import { indented } from "../terminal/text.ts";

const TEMPLATE = new URL("../../template/", import.meta.url);
const FILES = ["critic.ts", "fake-models.ts", "input.yaml"];

export function addInit(program: Command): void {
  program
    .command("init")
    .description("write a small critic project that runs at once")
    .argument("[dir]", "where to write it", ".")
    .action((dir: string, { db }: Flags) => {
      const files = writeProject(dir);
      const module = join(dir, "critic.ts");
      const commands = [
        commandLine("check", [module]),
        commandLine("run", [module], { "input-file": join(dir, "input.yaml"), db }),
      ];
      const next = "Its models are fakes, so it needs no API key. Try:";
      report({ json: { files, commands }, lines: ["Wrote", ...indented(files), "", next, ...indented(commands)] });
    });
}

function writeProject(dir: string): string[] {
  const paths = FILES.map((name) => join(dir, name));
  try {
    const taken = paths.filter((path) => lstatSync(path, { throwIfNoEntry: false }));
    if (taken.length > 0) throw new Error(`it would overwrite ${taken.join(", ")}. Name another folder`);
    mkdirSync(dir, { recursive: true });
    for (const name of FILES) writeFileSync(join(dir, name), readFileSync(new URL(name, TEMPLATE)), { flag: "wx" });
    return paths;
  } catch (cause) {
    throw new PactError("file_invalid", `The project cannot be written: ${(cause as Error).message}.`, { cause });
  }
}
