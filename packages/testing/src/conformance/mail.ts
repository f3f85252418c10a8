import assert from "node:assert/strict";
import type { Journal, Mail, MailQuery, PostOptions, StoredMail } from "pactgraph/store";
import { holds, refuses, rest, start } from "./moves.ts";
import { type Cases, EPOCH, ODD_NAMES, RUNNING, record, records } from "./samples.ts";

const ALL = { topics: [{ topic: "t", after: 0, limit: Infinity }] };

const item = (id: string, topic = "t"): Mail => ({ id, topic, body: `body of ${id}` });
const idsOf = (mail: readonly Mail[]): string => mail.map(({ id }) => id).join("");

/** The items with these ids, as the mailbox numbers them. */
const numbered = (ids: string): StoredMail[] => [...ids].map((id, index) => ({ ...item(id), seq: index + 1 }));

/** Starts the run "run". By default, `read` gives all of its mail that has the topic "t". */
async function mailboxOfRun(journal: Journal) {
  return {
    lease: await start(journal),
    post: async (mail: readonly Mail[], options?: Partial<PostOptions>) =>
      journal.mailbox.post("run", mail, { createdAt: EPOCH, ...options }),
    read: async (query: Partial<MailQuery> = ALL) => journal.mailbox.read("run", { topics: [], ids: [], ...query }),
  };
}

export const mail: Cases = {
  async "numbers a run's mail from 1, and keeps it apart from its records"(journal) {
    const { lease, post, read } = await mailboxOfRun(journal);
    assert.deepEqual(await read(), []);
    await start(journal, "other");
    await journal.mailbox.post("other", [item("a"), item("z")], { createdAt: EPOCH });
    assert.equal(await post([item("b"), item("a")]), true);
    await rest(lease, "running");
    assert.equal(await post([item("c")]), true);
    assert.deepEqual(await read(), numbered("bac"));
    await holds(journal, records(0, 2));
  },

  async "selects mail by topic and by id, each item once and in order"(journal) {
    const { post, read } = await mailboxOfRun(journal);
    await post([..."abcdefghijkl"].map((id, index) => item(id, index % 2 ? "even" : "odd")));
    const odd = { topic: "odd", after: 3, limit: 2 };
    const even = { topic: "even", after: 0, limit: 1 };
    assert.equal(idsOf(await read({})), "");
    assert.equal(idsOf(await read({ topics: [odd] })), "eg");
    const noneWanted = { ...odd, limit: 0 };
    assert.equal(idsOf(await read({ topics: [noneWanted, { ...even, after: 12 }] })), "");
    assert.equal(idsOf(await read({ topics: [odd, even, odd], ids: ["l", "e", "a", "l", "unknown"] })), "abegl");
  },

  async "keeps the id, topic and body of mail exactly"(journal) {
    const { post, read } = await mailboxOfRun(journal);
    const sent = ODD_NAMES.map((name) => ({ id: name, topic: name, body: name }));
    await post(sent);
    for (const [index, name] of ODD_NAMES.entries()) {
      const expected = [{ ...sent[index], seq: index + 1 }];
      assert.deepEqual(await read({ ids: [name] }), expected);
      assert.deepEqual(await read({ topics: [{ topic: name, after: 0, limit: 5 }] }), expected);
    }
  },

  async "stores none of a post that has a taken id, even one whose sync is to follow"(journal) {
    const { lease, post, read } = await mailboxOfRun(journal);
    assert.equal(await post([item("a")], { syncFollows: true }), true);
    assert.equal(await post([item("b"), { ...item("a", "other"), body: "again" }]), false);
    assert.equal(await post([item("c"), item("c")]), false);
    await lease.append([record(1)], { ...RUNNING, sync: true });
    await post([item("b")]);
    assert.deepEqual(await read(), numbered("ab"));
  },

  async "refuses mail past the most, without counting the empty topic"(journal) {
    const { post, read } = await mailboxOfRun(journal);
    const most = 2;
    await post([item("a"), item("x", "")], { most });
    await refuses("limit_exceeded", () => post([item("b"), item("c")], { most }));
    assert.equal(await post([item("b")], { most }), true);
    assert.equal(await post([item("b")], { most }), false);
    assert.equal(await post([item("y", "")], { most }), true);
    assert.equal(idsOf(await read()), "ab");
  },

  async "refuses new mail for a completed run, and for no other"(journal) {
    const { lease, post, read } = await mailboxOfRun(journal);
    for (const status of ["suspended", "failed", "cancelled"] as const) {
      await lease.append([record(1)], { sync: false, status });
      assert.equal(await post([item(status.charAt(0))]), true);
    }
    await lease.append([record(2)], { sync: false, status: "completed" });
    await refuses("run_ended", () => post([item("late")]));
    assert.equal(await post([item("s")]), false);
    assert.equal(idsOf(await read()), "sfc");
  },

  async "deletes mail with its run, and keeps it from a namesake"(journal) {
    const { lease, post, read } = await mailboxOfRun(journal);
    await post([item("a")]);
    await lease.release();
    await journal.delete("run");
    assert.deepEqual(await read(), []);
    await refuses("run_not_found", () => post([item("b")]));
    await start(journal, "run", [record(1)]);
    await refuses("run_not_found", () => post([item("b")]));
    assert.equal(await post([item("a")], { createdAt: EPOCH + 1, most: 1 }), true);
    assert.deepEqual(await read(), numbered("a"));
  },

  async "leaves no gap or excess when posts race"(journal) {
    const { lease, post, read } = await mailboxOfRun(journal);
    const posts = [..."aabbccddeeffgghh"].map((id) => post([item(id)], { most: 5 }).catch(({ code }) => code));
    const [results] = await Promise.all([Promise.all(posts), lease.append([record(1)], RUNNING)]);
    const count = (result: unknown) => results.filter((other) => other === result).length;
    assert.deepEqual([count(true), count(false), count("limit_exceeded")], [5, 5, 6]);
    const places = (await read()).map(({ seq }) => seq);
    assert.deepEqual(places, [1, 2, 3, 4, 5]);
  },

  async "stores mail that races the run's end before the end, or not at all"(journal) {
    const { lease, post, read } = await mailboxOfRun(journal);
    const posts = Promise.all([..."abcd"].map((id) => post([item(id)]).catch(({ code }) => code)));
    await lease.append([record(1)], { sync: true, status: "completed" });
    const { length } = await read();
    const results = (await posts).map(String).sort();
    assert.deepEqual(results, [...new Array(4 - length).fill("run_ended"), ...new Array(length).fill("true")]);
  },
};
