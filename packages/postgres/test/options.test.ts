import { postgresJournal } from "pactgraph/postgres";
import { Client, Pool } from "pg";
import { expect, test } from "vitest";

const invalid = expect.objectContaining({ code: "options_invalid", message: expect.not.stringContaining("sesame") });

test("only a pool will do", () => {
  // @ts-expect-error A client may be inside a transaction.
  expect(() => postgresJournal(new Client())).toThrow(invalid);
  // @ts-expect-error A URL is not a pool.
  expect(() => postgresJournal("postgres://me:sesame@127.0.0.1/db")).toThrow(invalid);
});

test.each([
  ...["", "a\0b", "\ud800", "é".repeat(32)].map((schema) => ({ schema })),
  ...[0, 1.5, Number.NaN, 2 ** 31].map((leaseMs) => ({ leaseMs })),
  { sync: "never" as "steps" },
])("refuses %o", (options) => {
  expect(() => postgresJournal(new Pool(), options)).toThrow(invalid);
});
