// Two instances on PostgreSQL behind one address. In each scenario, the one that is streaming gets SIGKILL.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { pipeline } from "node:stream";
import { listRuns } from "pactgraph";
import { postgresJournal } from "pactgraph/postgres";
import { Pool } from "pg";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { type Desk, startDesk } from "./instance.ts";
import { modelServer } from "./model-server.ts";
import { type Site, scenarios } from "./scenarios.ts";

const started: Desk[] = [];
const alive = new Map<string, Desk>();
/** The turns whose instance was killed. */
const killed: string[] = [];
let site: Site;
let db: URL;
let front: Desk;

beforeAll(async () => {
  const admin = new Pool({ connectionString: process.env.PACTGRAPH_TEST_POSTGRES });
  const name = `desk_${randomUUID().slice(0, 8)}`;
  await admin.query(`create database ${name}`);
  db = new URL(`/${name}`, process.env.PACTGRAPH_TEST_POSTGRES);
  const pool = new Pool({ connectionString: db.href });
  const model = await modelServer();

  const sockets = new Set<Socket>();
  const balancer = createServer((socket) => {
    sockets.add(socket);
    pipeline(socket, connect(Number(new URL(front.url).port), "127.0.0.1"), socket, () => sockets.delete(socket));
  });
  await once(balancer.listen(0, "127.0.0.1"), "listening");
  function sendTo(desk: Desk) {
    front = desk;
    for (const socket of sockets) socket.destroy();
  }

  site = {
    url: `http://127.0.0.1:${(balancer.address() as AddressInfo).port}/`,
    journal: postgresJournal(pool),
    model,
    output: () => started.map((desk) => desk.output()).join(""),
    async inMidReply(page) {
      // Either worker may have taken the turn. Its instance must serve the page's stream too, and then loses both.
      const speaker = model.speakers.at(-1) as string;
      const doomed = alive.get(speaker) as Desk;
      const isStream = (response: { url(): string }) => response.url().endsWith("/stream");
      if (doomed !== front) await Promise.all([page.waitForResponse(isStream), sendTo(doomed)]);
      const [turn] = (await listRuns(site.journal, { status: ["running"] })).items;
      killed.push(turn?.runId as string);
      alive.delete(speaker);
      await doomed.kill();
      sendTo([...alive.values()][0] as Desk);
    },
  };
  return async () => {
    await Promise.all(started.map((desk) => desk.kill()));
    sendTo(front);
    balancer.close();
    model.close();
    await Promise.all([pool.end(), admin.end()]);
  };
});

beforeEach(async () => {
  while (alive.size < 2) {
    const name = `instance-${started.length}`;
    front = await startDesk("--db", db.href, ...site.model.flagsFor(name));
    started.push(front);
    alive.set(name, front);
  }
});

scenarios(() => site);

test("most of the turns that lost their instance had begun at once, without being queued", async () => {
  const seconds = await Promise.all(killed.map(async (runId) => (await site.journal.read(runId, 1, 1))[0]?.type));
  expect(seconds.filter((type) => type === "carried").length).toBeGreaterThan(killed.length / 2);
});
