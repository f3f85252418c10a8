import assert from "node:assert/strict";
import type { Journal, Lease, Mail, MailQuery, PostOptions, StoredMail } from "pactgraph/store";
import { type Cases, EPOCH, holds, newRun, ODD_NAMES, RUNNING, record, records, refuses, start } from "./samples.ts";

/** The run "run", with its owner and its mailbox. */
interface Subject {
  readonly journal: Journal;
  readonly lease: Lease;
  post(mail: readonly Mail[], options?: Partial<PostOptions>): Promise<boolean>;
  /** By default, all that has the topic "t". */
  read(query?: Partial<MailQuery>): Promise<readonly StoredMail[]>;
}

const ALL = { topics: [{ topic: "t", after: 0, limit: Infinity }] };

const item = (id: string, topic = "t"): Mail => ({ id, topic, body: `body of ${id}` });
const idsOf = (mail: readonly Mail[]): string => mail.map(({ id }) => id).join("");

function withMailbox(check: (subject: Subject) => Promise<void>): Cases[string] {
  return async (journal) => {
    const { mailbox } = journal;
    await check({
      journal,
      lease: await start(journal),
      post: async (mail, options) => mailbox.post("run", mail, { createdAt: EPOCH, ...options }),
      read: async (query = ALL) => mailbox.read("run", { topics: [], ids: [], ...query }),
    });
  };
}

export const mail: Cases = {
  "numbers a run's mail from 1, and keeps it apart from its records": withMailbox(
    async ({ journal, lease, post, read }) => {
      assert.deepEqual(await read(), []);
      await start(journal, "other");
      await journal.mailbox.post("other", [item("a"), item("z")], { createdAt: EPOCH });
      assert.equal(await post([item("b"), item("a")]), true);
      await lease.append([record(1)], RUNNING);
      await lease.release();
      assert.equal(await post([item("c")]), true);
      assert.deepEqual(
        await read(),
        [..."bac"].map((id, index) => ({ ...item(id), seq: index + 1 })),
      );
      await holds(journal, records(0, 2));
    },
  ),

  "takes the id of mail at once, although its sync is to follow": withMailbox(async ({ lease, post, read }) => {
    assert.equal(await post([item("a")], { syncFollows: true }), true);
    assert.equal(await post([item("a")]), false);
    await lease.append([record(1)], { ...RUNNING, sync: true });
    assert.deepEqual(await read(), [{ ...item("a"), seq: 1 }]);
  }),

  "selects mail by topic and by id, each item once and in order": withMailbox(async ({ post, read }) => {
    await post([..."abcdefghijkl"].map((id, index) => item(id, index % 2 ? "even" : "odd")));
    const odd = { topic: "odd", after: 3, limit: 2 };
    const even = { topic: "even", after: 0, limit: 1 };
    assert.equal(idsOf(await read({})), "");
    assert.equal(idsOf(await read({ topics: [odd] })), "eg");
    assert.equal(
      idsOf(
        await read({
          topics: [
            { ...odd, limit: 0 },
            { ...even, after: 12 },
          ],
        }),
      ),
      "",
    );
    assert.equal(idsOf(await read({ topics: [odd, even, odd], ids: ["l", "e", "a", "l", "unknown"] })), "abegl");
  }),

  "keeps the id, topic and body of mail exactly": withMailbox(async ({ post, read }) => {
    const sent = ODD_NAMES.map((name) => ({ id: name, topic: name, body: name }));
    await post(sent);
    for (const [index, name] of ODD_NAMES.entries()) {
      const expected = [{ ...sent[index], seq: index + 1 }];
      assert.deepEqual(await read({ ids: [name] }), expected);
      assert.deepEqual(await read({ topics: [{ topic: name, after: 0, limit: 5 }] }), expected);
    }
  }),

  "stores none of a post that has a taken id": withMailbox(async ({ post, read }) => {
    await post([item("a")]);
    assert.equal(await post([item("b"), { ...item("a", "other"), body: "again" }]), false);
    assert.equal(await post([item("c"), item("c")]), false);
    await post([item("b")]);
    assert.deepEqual(
      await read(),
      [..."ab"].map((id, index) => ({ ...item(id), seq: index + 1 })),
    );
  }),

  "refuses mail past the most, without counting the empty topic": withMailbox(async ({ post, read }) => {
    const most = 2;
    await post([item("a"), item("x", "")], { most });
    await refuses("limit_exceeded", () => post([item("b"), item("c")], { most }));
    assert.equal(await post([item("b")], { most }), true);
    assert.equal(await post([item("b")], { most }), false);
    assert.equal(await post([item("y", "")], { most }), true);
    assert.equal(idsOf(await read()), "ab");
  }),

  "refuses new mail for a completed run, and for no other": withMailbox(async ({ lease, post, read }) => {
    for (const status of ["suspended", "failed", "cancelled"] as const) {
      await lease.append([record(1)], { sync: false, status });
      assert.equal(await post([item(status.charAt(0))]), true);
    }
    await lease.append([record(2)], { sync: false, status: "completed" });
    await refuses("run_ended", () => post([item("late")]));
    assert.equal(await post([item("s")]), false);
    assert.equal(idsOf(await read()), "sfc");
  }),

  "deletes mail with its run, and keeps it from a namesake": withMailbox(async ({ journal, lease, post, read }) => {
    await post([item("a")]);
    await lease.release();
    await journal.delete("run");
    assert.deepEqual(await read(), []);
    await refuses("run_not_found", () => post([item("b")]));
    await journal.create(newRun("run"), [record(1)]);
    await refuses("run_not_found", () => post([item("b")]));
    assert.equal(await post([item("a")], { createdAt: EPOCH + 1, most: 1 }), true);
    assert.deepEqual(await read(), [{ ...item("a"), seq: 1 }]);
  }),

  "leaves no gap or excess when posts race": withMailbox(async ({ lease, post, read }) => {
    const posts = [..."aabbccddeeffgghh"].map((id) => post([item(id)], { most: 5 }).catch(({ code }) => code));
    const [results] = await Promise.all([Promise.all(posts), lease.append([record(1)], RUNNING)]);
    const count = (result: unknown) => results.filter((other) => other === result).length;
    assert.deepEqual([count(true), count(false), count("limit_exceeded")], [5, 5, 6]);
    assert.deepEqual(
      (await read()).map(({ seq }) => seq),
      [1, 2, 3, 4, 5],
    );
  }),

  "stores mail that races the run's end before the end, or not at all": withMailbox(async ({ lease, post, read }) => {
    const posts = Promise.all([..."abcd"].map((id) => post([item(id)]).catch(({ code }) => code)));
    await lease.append([record(1)], { sync: true, status: "completed" });
    const { length } = await read();
    const results = (await posts).map(String).sort();
    assert.deepEqual(results, [...new Array(4 - length).fill("run_ended"), ...new Array(length).fill("true")]);
  }),
};
