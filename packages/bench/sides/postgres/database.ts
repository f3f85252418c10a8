import pg from "pg";

export const POOL_SIZE = 20;

export function urlOf(database: string): string {
  return new URL(database, process.env.SERVER).href;
}

/** Replaces the database of the sample before, so that its vacuuming cannot slow this one, and gives the URL. */
export async function freshDatabase(): Promise<string> {
  const admin = new pg.Client(urlOf("postgres"));
  await admin.connect();
  await admin.query("DROP DATABASE IF EXISTS sample WITH (FORCE)");
  await admin.query("CREATE DATABASE sample");
  await admin.end();
  return urlOf("sample");
}

export async function freshPool(): Promise<pg.Pool> {
  return new pg.Pool({ connectionString: await freshDatabase(), max: POOL_SIZE });
}
