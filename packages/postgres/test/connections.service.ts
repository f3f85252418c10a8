import { execute, listRuns, resume } from "pactgraph";
import { postgresJournal } from "pactgraph/postgres";
import { Pool, type PoolConfig } from "pg";
import { describe, expect, test } from "vitest";
import { connect, freshName, SERVER } from "./support/database.ts";
import { approving, COMPLETED, INPUT, payroll, STEPS } from "./support/payroll.ts";
import { proxy } from "./support/proxy.ts";

const FAILED = { status: "failed", error: { code: "journal_failed" } };
const APPEND = "SET length";
const CREATE = "ON CONFLICT (id) DO NOTHING";
/** Each statement then needs a new connection. */
const NO_REUSE = { maxUses: 1 };

async function proxied(leaseMs: number, config: PoolConfig = {}) {
  const [line, schema] = [await proxy(), freshName()];
  const journal = postgresJournal(connect({ connectionString: line.url, ...config }), { schema, leaseMs });
  const options = { journal, runId: "r", onQuestion: approving };
  return { line, journal, options, direct: postgresJournal(connect(), { schema }) };
}

describe("a connection that goes silent", () => {
  test.each([1, 10])("in an append is replaced, and the run goes on, on a pool of %i", async (max) => {
    const { line, options } = await proxied(1000, { max });
    const [run] = await Promise.all([execute(payroll(), INPUT, options), line.at(APPEND, "goes silent")]);
    expect(run).toMatchObject(COMPLETED);
  });

  test("does not keep an abort from returning", async () => {
    const { line, options } = await proxied(1000);
    const stop = new AbortController();
    void line.at(APPEND, "goes silent").then(() => stop.abort());
    expect((await execute(payroll(), INPUT, { ...options, signal: stop.signal })).status).toMatch(/failed|cancelled/);
  });

  test("in a release or a listing is given up on too", async () => {
    const { line, options, journal } = await proxied(1000);
    await execute(payroll(), INPUT, { journal, runId: "r" });
    const answers = { stale: approving() };
    await Promise.all([
      line.at("SET owner = NULL", "goes silent"),
      expect(resume(payroll(), { ...options, answers })).rejects.toMatchObject({ code: "answer_stale" }),
    ]);
    void line.at("ORDER BY run.serial", "goes silent");
    await expect(listRuns(journal)).rejects.toMatchObject({ code: "journal_failed" });
  });
});

describe("a statement that never left", () => {
  test.each(["53300", "57P03", "08P01", "hang up"])("is sent again after %s, and leaves no doubt", async (how) => {
    const { line, options } = await proxied(15_000, NO_REUSE);
    const ran: string[] = [];
    const sealed = payroll((name) => {
      ran.push(name);
      if (name === "pay") line.refuse(how, 4);
    });
    expect(await execute(sealed, INPUT, options)).toMatchObject(COMPLETED);
    expect(ran).toEqual(STEPS);
  });

  test("is given up on once the caller aborts", async () => {
    const { line, options } = await proxied(1000, NO_REUSE);
    const stop = new AbortController();
    const sealed = payroll((name) => {
      if (name !== "pay") return;
      line.refuse("53300", Infinity);
      stop.abort();
    });
    expect(await execute(sealed, INPUT, { ...options, signal: stop.signal })).toMatchObject(FAILED);
  });
});

describe("a statement that is refused", () => {
  test.each([
    ["a pooler whose server is down", "08P01"],
    ["a standby", "25006"],
    ["a full disk", "53100"],
    ["a shutdown", "57P01"],
    ["a statement_timeout", "57014"],
  ])("by %s is sent again, and leaves no doubt", async (_, state) => {
    const { line, options } = await proxied(15_000, NO_REUSE);
    const ran: string[] = [];
    const refusals: Promise<void>[] = [];
    const sealed = payroll((name) => {
      ran.push(name);
      if (name === "pay") refusals.push(...[1, 2, 3].map(() => line.at(APPEND, `is refused with ${state}`)));
    });
    expect(await execute(sealed, INPUT, options)).toMatchObject(COMPLETED);
    expect(await Promise.all(refusals)).toHaveLength(3);
    expect(ran).toEqual(STEPS);
  });

  test.each(["53300", "57P03"])("with %s at the start of a run, or in a listing, is sent again", async (state) => {
    const { line, options, journal } = await proxied(15_000, NO_REUSE);
    line.refuse(state, 3);
    expect(await execute(payroll(), INPUT, options)).toMatchObject(COMPLETED);
    line.refuse(state, 3);
    expect((await listRuns(journal)).items).toHaveLength(1);
  });

  test.each([
    ["53300", true],
    ["28P01", undefined],
  ])("with %s for longer than a lease tells the caller whether that may pass", async (state, transient) => {
    const { line, options } = await proxied(1000);
    line.refuse(state, Infinity);
    const error = await execute(payroll(), INPUT, options).catch((thrown) => thrown);
    expect([error.code, error.details?.transient]).toEqual(["journal_failed", transient]);
    line.refuse(state, 0);
    expect(await execute(payroll(), INPUT, options)).toMatchObject(COMPLETED);
  });
});

test("a pool that has ended is no outage to wait for", async () => {
  const pool = new Pool({ connectionString: SERVER });
  const journal = postgresJournal(pool, { schema: freshName() });
  const sealed = payroll((name) => name === "sum" && pool.end());
  expect(await execute(sealed, INPUT, { journal })).toMatchObject(FAILED);
  await expect(listRuns(journal)).rejects.toMatchObject({ code: "journal_failed", details: { closed: true } });
});

describe("a lost acknowledgement", () => {
  test.each(["loses the reply", "is cut"] as const)("does not stop a start whose connection %s", async (fate) => {
    const { line, options } = await proxied(15_000);
    const ran: string[] = [];
    const sealed = payroll((name) => ran.push(name));
    const [run] = await Promise.all([execute(sealed, INPUT, options), line.at(CREATE, fate)]);
    expect(run).toMatchObject(COMPLETED);
    expect(ran).toEqual(STEPS);
  });

  test("does not make another's run look like one's own", async () => {
    const { line, options } = await proxied(15_000);
    await execute(payroll(), INPUT, options);
    void line.at(CREATE, "loses the reply");
    await expect(execute(payroll(), INPUT, options)).rejects.toMatchObject({ code: "run_exists" });
  });

  test("that cannot be cleared up says that the run may be stored", async () => {
    const { line, options, direct } = await proxied(15_000);
    void line.at(CREATE, "loses the reply");
    void line.at(CREATE, "is cut");
    await expect(execute(payroll(), INPUT, options)).rejects.toThrow(/may have stored the run "r".*resume the run/);
    expect(await direct.summary("r")).toMatchObject({ length: 1 });
  });

  test("does not leave a resumed run busy", async () => {
    const { line, options, journal } = await proxied(15_000);
    await execute(payroll(), INPUT, { journal, runId: "r" });
    const [run] = await Promise.all([resume(payroll(), options), line.at("SET owner = $2", "loses the reply")]);
    expect(run).toMatchObject(COMPLETED);
  });
});
