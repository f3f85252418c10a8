import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** Makes an empty file that only its owner can read. SQLite gives the `-wal` and `-shm` files the same mode. */
export function makePrivateFile(path: string): void {
  const folder = dirname(path);
  const isOurs = mkdirSync(folder, { recursive: true, mode: 0o700 }) !== undefined || basename(folder) === ".pactgraph";
  const ignore = join(folder, ".gitignore");
  if (isOurs && !existsSync(ignore)) writeFileSync(ignore, "*\n", { mode: 0o600 });
  // Another process may have made it by now, and appending nothing leaves that one as it is.
  writeFileSync(path, "", { flag: "a", mode: 0o600 });
}
