import { execute, type Journal } from "pactgraph";
import { followNews } from "pactgraph/explain";
import { postgresJournal } from "pactgraph/postgres";
import { Client, type ClientConfig } from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect, freshName } from "./support/database.ts";
import { INPUT, payroll } from "./support/payroll.ts";
import { proxy } from "./support/proxy.ts";

/** Resolves once a hint from the sender has reached the listener. Each has a topic of its own, so none is a late one. */
async function hearing(listener: Journal, sender: Journal) {
  const [topic, heard] = [freshName(), vi.fn()];
  onTestFinished(listener.queue.listen(topic, heard));
  await expect.poll(() => sender.queue.notify(topic) ?? heard.mock.calls.length).toBeGreaterThan(0);
}

async function pair() {
  const [line, schema] = [await proxy(), freshName()];
  const sender = postgresJournal(connect(), { schema });
  await sender.open();
  return {
    line,
    sender,
    listener: postgresJournal(connect({ connectionString: line.url }), { schema, leaseMs: 1000 }),
  };
}

test("a listening connection that goes silent is replaced", async () => {
  const { line, sender, listener } = await pair();
  await hearing(listener, sender);
  line.forget("LISTEN");
  await hearing(listener, sender);
});

test("so is one that goes silent before it listens", async () => {
  const { line, sender, listener } = await pair();
  await Promise.all([line.at("LISTEN", "goes silent"), hearing(listener, sender)]);
});

test("journals hear each other whether they find their schema by its name or through search_path", async () => {
  const schema = freshName();
  const sender = postgresJournal(connect(), { schema });
  await sender.open();
  await hearing(postgresJournal(connect({ options: `-c search_path=${schema}` })), sender);
});

/** A pool of one connection, and a spy on each connection that is made with its settings. */
function counting() {
  const made = vi.fn();
  class Counted extends Client {
    constructor(config?: ClientConfig) {
      super(config);
      made();
    }
  }
  return { pool: connect({ max: 1, Client: Counted }), made };
}

test("a run in the caller's process opens no connection to listen", async () => {
  const { pool, made } = counting();
  const journal = postgresJournal(pool, { schema: freshName() });
  await execute(payroll(), INPUT, { journal });
  expect(made).toHaveBeenCalledTimes(1);
});

test("nor does a reader that takes one look at a run", async () => {
  const { pool, made } = counting();
  const journal = postgresJournal(pool, { schema: freshName() });
  await execute(payroll(), INPUT, { journal, runId: "june" });
  for await (const { entry } of followNews(journal, "june")) {
    expect(entry.status).toBe("suspended");
    break;
  }
  expect(made).toHaveBeenCalledTimes(1);
});
