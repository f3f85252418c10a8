import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Run } from "pactgraph";
import { Pool, type PoolConfig } from "pg";
import { onTestFinished } from "vitest";

export const SERVER = process.env.PACTGRAPH_TEST_POSTGRES as string;

export const freshName = () => `test_${randomUUID().replaceAll("-", "")}`;

/** A pool that ends with the test. That fails if the journal has ended it already. */
export function connect(config: PoolConfig = {}) {
  const pool = new Pool({ connectionString: SERVER, ...config }).on("error", () => {});
  onTestFinished(() => pool.end());
  return pool;
}

/** The URL of a new, empty database. */
export async function freshDatabase() {
  const name = freshName();
  await connect().query(`CREATE DATABASE ${name}`);
  return Object.assign(new URL(SERVER), { pathname: name }).href;
}

/** The URL of a new database that holds a dump from the fixtures. */
export async function restore(dump: string) {
  const connectionString = await freshDatabase();
  await connect({ connectionString }).query(readFileSync(new URL(`../fixtures/${dump}`, import.meta.url), "utf8"));
  return connectionString;
}

/** Gives the same decision for everything that a run waits for. */
export function forEachWait<const Decision>(run: Run, decision: Decision) {
  return Object.fromEntries((run.status === "suspended" ? run.waiting : []).map(({ id }) => [id, decision]));
}
