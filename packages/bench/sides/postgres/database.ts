import pg from "pg";

export const POOL_SIZE = 20;

export function urlOf(database: string): string {
  return new URL(database, process.env.SERVER).href;
}

/** Replaces the database of the sample before, so that its vacuuming cannot slow this one, and gives the URL. */
export async function freshDatabase(name = "sample"): Promise<string> {
  const admin = new pg.Client(urlOf("postgres"));
  await admin.connect();
  await admin.query(`DROP DATABASE IF EXISTS ${name} WITH (FORCE)`);
  await admin.query(`CREATE DATABASE ${name}`);
  await admin.end();
  return urlOf(name);
}

export const poolOf = (url: string): pg.Pool => new pg.Pool({ connectionString: url, max: POOL_SIZE });

export async function freshPool(): Promise<pg.Pool> {
  return poolOf(await freshDatabase());
}
