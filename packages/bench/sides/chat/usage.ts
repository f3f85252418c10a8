// What this process has used so far. Importing it starts the count of statements.
import pg from "pg";

export interface Usage {
  cpuMs: number;
  /** How often each statement was sent to PostgreSQL. */
  statements: Record<string, number>;
}

const statements = new Map<string, number>();
const { query } = pg.Client.prototype;
pg.Client.prototype.query = function (this: pg.Client, ...args: [string | { text: string }]) {
  const text = typeof args[0] === "string" ? args[0] : args[0].text;
  statements.set(text, (statements.get(text) ?? 0) + 1);
  return Reflect.apply(query, this, args);
} as typeof query;

export function usage(): Usage {
  const { user, system } = process.cpuUsage();
  return { cpuMs: (user + system) / 1000, statements: Object.fromEntries(statements) };
}

/** What some processes have used together, between two readings of each. */
export function usedBetween(before: readonly Usage[], after: readonly Usage[]): Usage {
  const used: Usage = { cpuMs: 0, statements: {} };
  for (const reading of [...after, ...before]) {
    const sign = after.includes(reading) ? 1 : -1;
    used.cpuMs += sign * reading.cpuMs;
    for (const [text, count] of Object.entries(reading.statements))
      used.statements[text] = (used.statements[text] ?? 0) + sign * count;
  }
  return used;
}
