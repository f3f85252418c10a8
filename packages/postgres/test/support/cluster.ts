import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { freshName, SERVER } from "./database.ts";

const { PACTGRAPH_TEST_POSTGRES_BIN: bin = "", PACTGRAPH_TEST_SCRATCH: cwd } = process.env;

function call(program: string, ...args: string[]) {
  const command = [join(bin, program), ...args];
  // PostgreSQL refuses to run as root.
  if (process.getuid?.() === 0) command.unshift("runuser", "-u", "postgres", "--");
  execFileSync(command[0] as string, command.slice(1), { cwd, stdio: "pipe" });
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** A server of the test's own. It forgets, in a crash, the last seconds of commits that did not ask for the disk. */
export async function forgetfulCluster() {
  if (!bin || !cwd) throw new Error("Run this test with ./verify.sh services.");
  const data = freshName();
  const url = new URL(SERVER);
  call("initdb", "-D", data, "-U", url.username, "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-sync");
  url.port = String(await freePort());
  const settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=''", `port=${url.port}`]
    .concat("synchronous_commit=off", "wal_writer_delay=10s", "fsync=off")
    .map((setting) => `-c ${setting}`);
  return {
    url: url.href,
    start: () => call("pg_ctl", "start", "-D", data, "-l", `${data}.log`, "-o", settings.join(" ")),
    crash: () => call("pg_ctl", "stop", "-D", data, "-m", "immediate"),
  };
}
