// Prints the figures of docs/deployment.md. It needs the servers of `./verify.sh services`: see throughput.service.ts.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, machine, tmpdir, totalmem, type } from "node:os";
import { join } from "node:path";
import { Connection } from "@temporalio/client";
import { type ContractSpec, createRegistry, graph, key, node, type Sealed, seal } from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import pg from "pg";
import { z } from "zod";
import { onJournal, type Runs, type SetUp } from "./scenario.ts";
import { address, connectionString, onPostgres, onTemporal } from "./servers.ts";

const quick = process.argv.includes("--quick");
const [LONG, SHORT, AT_ONCE, SECONDS] = quick ? [3, 2, 2, 0] : [25, 3, 16, 2];

const state = { left: key(z.number()) };

function countdown(name: string, contract: ContractSpec): Sealed {
  const step = node(state, {
    reads: ["left"],
    writes: ["left"],
    contract,
    run: ({ left }, { exit }) => exit.done({ left: left - 1 }),
  });
  return seal(
    graph(state, {
      name,
      input: ["left"],
      nodes: { step },
      start: "step",
      edges: { step: [{ when: ({ left }) => left > 0, to: "step" }, "done"] },
    }),
  );
}
const safe = countdown("safe", {});
const singleShot = countdown("single-shot", { sideEffectClass: "external", idempotency: "single-shot" });

/** Each of `lanes` starts one run after another, until the time is up. */
async function runsPerSecond(runs: Runs, sealed: Sealed, steps: number, lanes: number, seconds: number) {
  const start = performance.now();
  const elapsed = () => (performance.now() - start) / 1000;
  let finished = 0;
  async function lane() {
    do {
      const { status, visits } = await runs.execute(sealed, { left: steps }, { runId: crypto.randomUUID() });
      assert.deepEqual([status, visits.step], ["completed", steps]);
      finished++;
    } while (elapsed() < seconds);
  }
  await Promise.all(Array.from({ length: lanes }, lane));
  return finished / elapsed();
}

const onSqlite: SetUp = async (graphs, registry) => {
  const folder = mkdtempSync(join(tmpdir(), "pactgraph-measure-"));
  const journal = sqliteJournal(join(folder, "runs.db"));
  return {
    ...(await onJournal(journal)(graphs, registry)),
    async close() {
      journal.close();
      rmSync(folder, { recursive: true });
    },
  };
};

async function row(name: string, setUp: SetUp): Promise<string> {
  const runs = await setUp([safe, singleShot], createRegistry([]));
  await runsPerSecond(runs, safe, SHORT, 2, SECONDS / 3);
  const figures = [
    LONG * (await runsPerSecond(runs, safe, LONG, 1, SECONDS)),
    LONG * (await runsPerSecond(runs, singleShot, LONG, 1, SECONDS)),
    await runsPerSecond(runs, safe, SHORT, AT_ONCE, SECONDS),
  ];
  await runs.close?.();
  return `| ${name} | ${figures.map((n) => n.toLocaleString("en", { maximumSignificantDigits: 2 })).join(" | ")} |`;
}

async function serverVersions(): Promise<string> {
  const [pool, connection] = [new pg.Pool({ connectionString }), await Connection.connect({ address })];
  const { rows } = await pool.query("SELECT split_part(current_setting('server_version'), ' ', 1) AS version");
  const { serverVersion } = await connection.workflowService.getSystemInfo({});
  await Promise.all([pool.end(), connection.close()]);
  return `PostgreSQL ${rows[0].version} and Temporal ${serverVersion}`;
}

console.log(`| Set-up | Steps a second, in one run | Single-shot steps a second | Runs a second, ${AT_ONCE} at once |
|---|--:|--:|--:|
${await row("SQLite", onSqlite)}
${await row("PostgreSQL", onPostgres)}
${await row("Temporal", onTemporal)}

The first two columns repeat a run of ${LONG} steps, and the third runs of ${SHORT}; starting and ending a run is included. \
Each figure is one mean over at least ${SECONDS} s, after a warm-up. \
Measured on ${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, \
${type()} ${machine()}, Node ${process.versions.node}, with ${await serverVersions()}.`);
