// A long chat: its history in pages, and what each request asks of the journal.
import type { UIMessage } from "ai";
import { deleteThread, type Journal, listRuns, pruneRuns } from "pactgraph";
import { chatThread } from "pactgraph/chat";
import { followChat } from "pactgraph/chat/client";
import { encodeValue } from "pactgraph/store";
import { expect, onTestFinished, test, vi } from "vitest";
import { API, asJson, call, desk, eventually, gate, textOf, texts } from "./harness.ts";

const DOWN = [[new Error("down")], [new Error("down")]];
const range = (from: number, to: number) => Array.from({ length: to - from }, (_, index) => from + index);
const said = (from: number, to: number) => range(from, to).flatMap((turn) => [`Q${turn}`, `A${turn}`]);

/** A chat that has had this many turns. `more` is the script of the later ones. */
async function chatOf(turns: number, more: Parameters<typeof desk>[0] = []) {
  const served = await desk([...range(0, turns).map((turn) => [`A${turn}`]), ...more]);
  const take = async (turn: number) => (await served.say(`Q${turn}`, `m${turn}`)).text();
  for (const turn of range(0, turns)) await take(turn);
  const get = (query = "", headers = {}) => served.fetch(`${API}/c${query}`, { headers });
  /** Every page, by the links, oldest first. */
  async function pages(query: string | undefined): Promise<UIMessage[][]> {
    if (query === undefined) return [];
    const response = await get(query);
    const next = /^<(.*)>; rel="next"$/.exec(response.headers.get("link") ?? "")?.[1];
    return [...(await pages(next)), (await response.json()) as UIMessage[]];
  }
  return { ...served, take, get, pages, thread: chatThread(served.sealed, { user: "u1", id: "c" }) };
}

/** Counts the calls with which a history can be read, and the runs that they list. */
function watch(journal: Journal) {
  const spies = {
    version: vi.spyOn(journal.threads, "version"),
    values: vi.spyOn(journal.threads, "read"),
    list: vi.spyOn(journal, "list"),
    entry: vi.spyOn(journal.queue, "entry"),
    records: vi.spyOn(journal, "read"),
  };
  return async (request: () => Promise<Response>) => {
    for (const spy of Object.values(spies)) spy.mockClear();
    const { status } = await request();
    const made = Object.entries(spies).map(([name, { mock }]) => [name, mock.calls.length] as const);
    const listed = await Promise.all(spies.list.mock.results.map(({ value }) => value));
    const runs = listed.flatMap(({ items }) => items).length;
    return { status, ...Object.fromEntries([...made, ["runs", runs] as const].filter(([, count]) => count > 0)) };
  };
}

test("gives the whole thread unless it is asked for a page, and each page links to the one before", async () => {
  const { history, pages, get } = await chatOf(7);
  const textsOf = async (query: string) => (await pages(query)).map((page) => page.map(textOf));
  expect((await history()).map(textOf)).toEqual(said(0, 7));
  expect(await textsOf("?limit=3")).toEqual([said(0, 1), said(1, 4), said(4, 7)]);
  expect(await textsOf("?limit=7")).toEqual([said(0, 7)]);
  expect(await textsOf("?before=m2")).toEqual([said(0, 2)]);
  expect(await textsOf("?since=m5")).toEqual([said(0, 5), said(5, 7)]);
  expect(await textsOf("?since=gone&limit=6")).toEqual([said(0, 1), said(1, 7)]);
  for (const limit of ["0", "-1", "1.5", "many", ""]) expect((await get(`?limit=${limit}`)).status).toBe(400);
  expect((await get("?before=gone")).status).toBe(404);
});

test("has each turn on exactly one page, however it began and ended, and whichever runs are pruned", async () => {
  const held = gate();
  const { take, say, runs, sealed, thread, journal, history, pages } = await chatOf(2, [
    ...DOWN,
    ...DOWN,
    ["Unnamed."],
    [held, "A3"],
    ["A5"],
    [call("refund", { amount: 250 })],
  ]);
  async function fromServer(message: { content: string; id?: string }) {
    const input = { chat: [{ role: "user", ...message }], customerId: "c" };
    await runs.result(sealed, await runs.start(sealed, input, { thread }));
  }
  await take(2);
  await fromServer({ id: "own", content: "Fails" });
  await fromServer({ content: "Has no id" });
  const open = await say("Q3", "m3");
  const takenBack = await say("Q4", "m4");
  await runs.cancel((await listRuns(journal, { thread })).items[0]?.runId as string, { final: true });
  await takenBack.text();
  held.open();
  await open.text();
  for (const turn of [5, 6]) await take(turn);
  await (await say("Q7", "m7")).body?.cancel();

  const statuses = async () => (await history()).flatMap(({ metadata }) => Object(metadata).status ?? []).join(" ");
  await eventually(statuses).toBe(
    "completed completed failed failed completed completed cancelled completed waiting queued",
  );
  for (const status of [undefined, "completed", "failed"] as const) {
    if (status) await pruneRuns(journal, { before: new Date(Date.now() + 60_000), status: [status] });
    for (const limit of range(1, 8)) expect((await pages(`?limit=${limit}`)).flat()).toEqual(await history());
  }
});

test("gives an old message of a long chat no second turn, and a repeated call id a new one", async () => {
  const again = [[call("broken")], ["Again."]];
  const { take, journal, requests, runCount } = await chatOf(60, [...again, ...again]);
  for (const turn of [60, 61]) await take(turn);
  const ids = requests.at(-1)?.messages.flatMap(({ toolCallId }) => toolCallId ?? []);
  expect(new Set(ids).size).toBe(2);
  await eventually(async () => {
    await pruneRuns(journal, { before: new Date(Date.now() + 60_000) });
    return runCount();
  }).toBe(0);
  expect([await take(3), await take(61), await runCount()]).toEqual([
    expect.stringContaining("A3"),
    expect.stringContaining("Again."),
    0,
  ]);
});

test("reads no run of a stopped turn, and lists only the runs of the page", async () => {
  const { take, get, journal, worker, history } = await chatOf(
    30,
    range(0, 10).flatMap(() => DOWN),
  );
  for (const turn of range(30, 40)) await take(turn);
  await worker.shutdown();
  const callsOf = watch(journal);
  expect(await callsOf(get)).toEqual({ status: 200, version: 1, values: 2, list: 1, runs: 40 });
  expect(await callsOf(() => get("?limit=5"))).toEqual({ status: 200, version: 1, values: 2, list: 1, runs: 13 });
  expect((await history()).filter(({ metadata }) => Object(metadata).status === "failed")).toHaveLength(10);
});

test("shows from its run what a stopped turn of format 2 did not leave to its thread", async () => {
  const { take, journal, history } = await chatOf(0, [["Looking.", call("broken")], ...DOWN]);
  await take(0);
  const changes = [{ key: "chat", value: [{ id: "m0", role: "user", content: "Q0" }], origin: "input" }];
  vi.spyOn(journal.threads, "read").mockReturnValue([{ stamp: "old", body: encodeValue({ version: 1, changes }) }]);
  expect((await history()).map(textOf)).toEqual(["Q0", "Looking."]);
});

test("asks the journal once whether a chat has changed: an empty one, an idle one or one that waits", async () => {
  const { take, get, journal, worker, fetch } = await chatOf(2, [[call("refund", { amount: 250 })]]);
  await take(2);
  await worker.shutdown();
  const callsOf = watch(journal);
  for (const ask of [get, (_: string, headers = {}) => fetch(`${API}/empty`, { headers })]) {
    const etag = (await ask("")).headers.get("etag");
    for (const known of [etag, `"other", W/${etag}`]) {
      expect(await callsOf(() => ask("", { "if-none-match": known }))).toEqual({ status: 304, version: 1 });
    }
  }
});

test("tells that a chat was deleted after its runs were pruned", async () => {
  const { get, journal, worker, thread } = await chatOf(1);
  await worker.shutdown();
  await pruneRuns(journal, { before: new Date(Date.now() + 60_000) });
  const etag = (await get()).headers.get("etag");
  await deleteThread(journal, thread);
  expect(await (await get("", { "if-none-match": etag })).json()).toEqual([]);
});

test("followChat shows the whole thread by default, and is then sent only its last turns", async () => {
  const { chat, fetch, take, history, journal, thread, worker } = await chatOf(5, [["A5"], ["A6"]]);
  const sent: string[][] = [];
  async function noting(url: string, init: RequestInit) {
    const response = await fetch(url, init);
    if (response.ok) sent.push(((await response.clone().json()) as UIMessage[]).map(textOf));
    return response;
  }
  const client = chat();
  onTestFinished(followChat(client, { api: API, fetch: noting, everyMs: 10 }));
  await eventually(() => texts(client)).toEqual(said(0, 5));
  await take(5);
  await client.sendMessage({ text: "Q6" });
  await eventually(async () => asJson(client.messages)).toEqual(await history());
  await eventually(() => sent.at(-1)?.at(-1)).toBe("A6");
  expect(sent.filter((page) => page.includes("Q3"))).toHaveLength(1);

  await worker.shutdown();
  await deleteThread(journal, thread);
  await eventually(() => client.messages).toEqual([]);
});

test("followChat with a limit loads earlier turns when it is asked, also while a reply streams", async () => {
  const rest = gate();
  const { chat, fetch, history } = await chatOf(5, [["A", rest, "5"]]);
  const client = chat();
  const following = followChat(client, { api: API, fetch, everyMs: 10, limit: 2 });
  onTestFinished(following);
  await eventually(() => [texts(client), following.hasEarlier]).toEqual([said(3, 5), true]);
  await Promise.all([following.loadEarlier(), following.loadEarlier()]);
  expect([texts(client), following.hasEarlier]).toEqual([said(1, 5), true]);

  const sent = client.sendMessage({ text: "Q5" });
  await eventually(() => texts(client).at(-1)).toBe("A");
  await following.loadEarlier();
  rest.open();
  await sent;
  expect([texts(client), following.hasEarlier]).toEqual([said(0, 6), false]);
  await eventually(() => asJson(client.messages)).toEqual(await history());
  expect(() => followChat(client, { limit: 0 })).toThrow(/invalid option/);
});
