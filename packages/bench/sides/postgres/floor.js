// No runtime: one prepared INSERT, and so one commit, for each step.
import { countingWorkloads, increment } from "../work.ts";
import { freshPool } from "./database.ts";

export const { long, many } = countingWorkloads(async (steps) => {
  const pool = await freshPool();
  await pool.query("CREATE TABLE steps (run uuid, seq integer, body text, PRIMARY KEY (run, seq))");
  const insert = { name: "step", text: "INSERT INTO steps VALUES ($1, $2, $3)" };
  return async () => {
    const run = crypto.randomUUID();
    let n = 0;
    while (n < steps) {
      n = await increment(n);
      await pool.query({ ...insert, values: [run, n, JSON.stringify({ n })] });
    }
    return n;
  };
});
