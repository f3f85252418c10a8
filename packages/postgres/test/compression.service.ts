import { crc32 } from "node:zlib";
import { postgresJournal } from "pactgraph/postgres";
import { expect, test } from "vitest";
import { DICTIONARY } from "../src/dictionary.ts";
import { connect, freshName } from "./support/database.ts";

const RECORDS = [
  { type: "used", at: 1_700_000_000_000, node: "/think", usage: { inputTokens: 12, outputTokens: 34 } },
  {
    type: "finished",
    at: 1_700_000_000_001,
    node: "/think",
    outcome: "called",
    changes: [
      { key: "chat", patches: [{ op: "append", path: [], value: [{ role: "assistant", content: "Voilà." }] }] },
    ],
  },
] as const;

/** The bytes of a row with those records, as this format was first written. */
const DEFLATED = Buffer.from("wx9m0EiAhJcBAmAGHY54MkKPKGMTMmIKYbEhmZEGajZQN+LC8jNzDi/Qg0VILQA=", "base64");

async function stored() {
  const [pool, schema] = [connect(), freshName()];
  const journal = postgresJournal(pool, { schema });
  await journal.open();
  await (await journal.create({ runId: "run", graph: "sample", labels: {} }, RECORDS)).release();
  const table = `${schema}.pactgraph_records`;
  const put = (bytes: Buffer) =>
    pool.query(`UPDATE ${table} SET deflated = $1, crc32 = $2`, [bytes, crc32(`\\z${bytes.toString("base64")}`)]);
  return { journal, put, rows: (await pool.query(`SELECT body, deflated FROM ${table}`)).rows };
}

test("the records of one append are one compressed row, and a row that was stored earlier still reads", async () => {
  const { journal, put, rows } = await stored();
  expect(rows).toEqual([{ body: "", deflated: expect.any(Buffer) }]);
  await put(DEFLATED);
  expect([await journal.read("run"), await journal.read("run", 1)]).toEqual([RECORDS, RECORDS.slice(1)]);
});

// One row uses only some of it, and a changed word would be read back as if it had been stored.
test("the dictionary is the one that stored rows were compressed with", () => {
  expect([DICTIONARY.length, crc32(DICTIONARY)]).toEqual([2384, 3_501_705_029]);
});

test("a compressed row that is cut short is refused, even with a checksum to match", async () => {
  const { journal, put } = await stored();
  await put(DEFLATED.subarray(0, -9));
  await expect(journal.read("run")).rejects.toMatchObject({ code: "journal_unreadable" });
});
