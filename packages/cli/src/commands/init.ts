import { lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Command, Option } from "commander";
import { PactError } from "pactgraph";
import type { Flags } from "../flags.ts";
import { commandLine, shellWord } from "../terminal/command-line.ts";
import { report } from "../terminal/output.ts";
import { indented } from "../terminal/text.ts";

interface Template {
  readonly folder: string;
  readonly files: readonly string[];
  /** What to run next. */
  commands(dir: string, flags: Flags): string[];
}

const TEMPLATES = {
  critic: {
    folder: "./",
    files: ["critic.ts", "fake-models.ts", "input.yaml"],
    commands: (dir, { db, schema }) => [
      commandLine("check", [join(dir, "critic.ts")]),
      commandLine("run", [join(dir, "critic.ts")], { "input-file": join(dir, "input.yaml"), db, schema }),
    ],
  },
  chat: {
    folder: "chat/",
    files: ["assistant.ts", "server.ts", "page.tsx"],
    commands: (dir) => [
      "npm install @ai-sdk/react@3 @hono/node-server@1 esbuild hono@4 jiti react@19 react-dom@19",
      `npx jiti ${shellWord(join(dir, "server.ts"))}`,
    ],
  },
} satisfies Record<string, Template>;

/** It is not among a template's files, since npm leaves a file of this name out of a package. */
const GITIGNORE = `node_modules/
.env

# Stored runs hold everything that users and tools have said.
.pactgraph/
*.db
*.db-shm
*.db-wal
`;

export function addInit(program: Command): void {
  program
    .command("init")
    .description("write a small project that runs at once")
    .argument("[dir]", "where to write it", ".")
    .addOption(new Option("--template <name>", "which project").choices(Object.keys(TEMPLATES)).default("critic"))
    .action((dir: string, flags: Flags & { template: keyof typeof TEMPLATES }) => {
      const template: Template = TEMPLATES[flags.template];
      const files = writeProject(dir, template);
      const commands = template.commands(dir, flags);
      const next = "Its models are fakes, so it needs no API key. Try:";
      report({ json: { files, commands }, lines: ["Wrote", ...indented(files), "", next, ...indented(commands)] });
    });
}

function writeProject(dir: string, { folder, files }: Template): string[] {
  const source = new URL(`../../template/${folder}`, import.meta.url);
  const paths = files.map((name) => join(dir, name));
  const exists = (path: string): unknown => lstatSync(path, { throwIfNoEntry: false });
  try {
    const taken = paths.filter(exists);
    if (taken.length > 0) throw new Error(`it would overwrite ${taken.join(", ")}. Name another folder`);
    mkdirSync(dir, { recursive: true });
    for (const name of files) writeFileSync(join(dir, name), readFileSync(new URL(name, source)), { flag: "wx" });
    const ignore = join(dir, ".gitignore");
    if (exists(ignore)) return paths;
    writeFileSync(ignore, GITIGNORE, { flag: "wx" });
    return [...paths, ignore];
  } catch (cause) {
    throw new PactError("file_invalid", `The project cannot be written: ${(cause as Error).message}.`, { cause });
  }
}
