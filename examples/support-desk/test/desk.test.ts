import { join } from "node:path";
import { listWaiting } from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { buildDesk } from "../src/build.ts";
import { type Desk, startDesk } from "./instance.ts";

let desk: Desk;
beforeAll(async () => {
  desk = await startDesk();
});
afterAll(() => desk.kill());

const headers = { cookie: "customer=c1" };
const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 60_000 });
const history = async (id: string) => (await fetch(`${desk.url}api/chat/${id}`, { headers })).text();
const carrier = async (parcel: string, status: string) =>
  (await fetch(`${desk.url}carrier/${parcel}`, { method: "POST", body: JSON.stringify({ status }) })).status;

/** Asks for a replacement, approves it, and gives the id of its parcel. */
async function replace(id: string, order: string) {
  const messages = [{ id: "m1", role: "user", parts: [{ type: "text", text: `Please replace ${order}` }] }];
  await (
    await fetch(`${desk.url}api/chat`, { method: "POST", headers, body: JSON.stringify({ id, messages }) })
  ).text();
  const journal = sqliteJournal(join(desk.cwd, ".pactgraph/desk.db"));
  const { runs, desk: graph } = buildDesk(journal);
  const { items } = await listWaiting(journal);
  expect(items).toMatchObject([{ data: { tool: "replace", args: { order } } }]);
  for (const { id, run } of items) await runs.answer(graph, { runId: run.runId, answers: { [id]: { value: true } } });
  journal.close();
  const reserved = new RegExp(`reserved a new ${order} for the parcel (\\S+)`);
  await eventually(desk.output).toMatch(reserved);
  return reserved.exec(desk.output())?.[1] as string;
}

test("a parcel that arrives is followed up once, in its own chat", async () => {
  const parcel = await replace("arrives", "A-1001");
  expect([await carrier(parcel, "lost"), await carrier("other", "delivered")]).toEqual([400, 404]);
  expect([await carrier(parcel, "delivered"), await carrier(parcel, "delivered")]).toEqual([204, 204]);
  await eventually(async () => (await history("arrives")).match(/Is all well/g)).toHaveLength(1);
  expect(desk.output()).not.toContain("released a new A-1001");
});

test("a parcel that comes back has its reservation undone", async () => {
  const parcel = await replace("returns", "A-1002");
  expect(await carrier(parcel, "returned")).toBe(204);
  await eventually(desk.output).toContain(`released a new A-1002 for the parcel ${parcel}`);
});

test("a small refund needs no supervisor", async () => {
  const messages = [{ id: "m1", role: "user", parts: [{ type: "text", text: "Refund 20 for A-1002" }] }];
  await fetch(`${desk.url}api/chat`, { method: "POST", headers, body: JSON.stringify({ id: "small", messages }) });
  await eventually(() => history("small")).toContain("I have refunded €20.");
});

test("--check answers a message and ends, and a bad flag is named", async () => {
  const checked = await startDesk("--check");
  expect([(await checked.exited)[0], checked.output()]).toEqual([0, expect.stringContaining("has answered")]);
  await expect(startDesk("--port", "x")).rejects.toThrow(/^--port must be/);
});
