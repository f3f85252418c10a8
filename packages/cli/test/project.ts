// A scratch project outside the checkout, with nothing installed, in which the built command is run.
import { spawn, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { spawn as spawnInTerminal } from "@lydell/node-pty";
import { afterAll } from "vitest";

export const MAIN = join(import.meta.dirname, "../dist/main.js");
export const UNSAFE = /(?!\n)[\p{Cc}\p{Bidi_Control}]/u;

export function project() {
  const outside = realpathSync(mkdtempSync(join(tmpdir(), "pactgraph-")));
  const cwd = join(outside, "project");
  mkdirSync(cwd);
  cpSync(join(import.meta.dirname, "modules"), cwd, { recursive: true });
  afterAll(() => rmSync(outside, { recursive: true }));
  const options = { cwd, encoding: "utf8" } as const;
  const cli = (...args: string[]) => spawnSync(process.execPath, [MAIN, ...args], options);

  return {
    cwd,
    outside,
    cli,
    shell: (command: string) => spawnSync("bash", ["-c", command], options),
    start: (...args: string[]) => spawn(process.execPath, [MAIN, ...args], { cwd }),
    read: (name: string) => readFileSync(join(cwd, name), "utf8"),
    save(name: string, content: string | Uint8Array) {
      writeFileSync(join(cwd, name), content);
      return name;
    },
    json(...args: string[]) {
      const { status, stdout } = cli("--json", ...args);
      return { exit: status, ...JSON.parse(stdout) };
    },
    /** Types each reply once its cue has appeared, and a list of keys at the pace of a key that is held. */
    atTerminal(args: string[], script: [cue: string, reply: string | string[]][]) {
      const terminal = spawnInTerminal(process.execPath, [MAIN, ...args], { cwd, cols: 200 });
      let screen = "";
      let seen = 0;
      terminal.onData(async (data) => {
        screen += data;
        const [next] = script;
        if (!next || !screen.includes(next[0], seen)) return;
        seen = screen.length;
        script.shift();
        for (const keys of [next[1]].flat()) {
          terminal.write(keys);
          await setTimeout(30);
        }
      });
      return new Promise<{ exit: number; screen: string }>((resolve) =>
        terminal.onExit(({ exitCode }) => resolve({ exit: exitCode, screen })),
      );
    },
  };
}
