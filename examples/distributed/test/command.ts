import { execFile } from "node:child_process";
import { resolve } from "node:path";

const JITI = resolve(import.meta.dirname, "../../../node_modules/jiti/lib/jiti-cli.mjs");

/** Runs a file of this example as a program, on the built package. */
export function runProgram(file: string, args: string[] = [], env = process.env) {
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((done) => {
    const program = [JITI, resolve(import.meta.dirname, "..", file), ...args];
    execFile(process.execPath, program, { env }, (error, stdout, stderr) => {
      done({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr });
    });
  });
}
