// No runtime: a bare loop over a Map, with immer for each write. No contracts, schemas or events.
import { produce } from "immer";
import { seeded } from "./seed.ts";
import { copying, criticWorkloads, double, increment, kilobyte, needsRevision, range, stages } from "./work.ts";

const write = (state, key, recipe) => state.set(key, produce(state.get(key), recipe));
const set = (state, key, value) => write(state, key, () => value);

async function walk(nodes, start, entries) {
  const state = new Map(Object.entries(entries));
  for (let at = start; at in nodes; ) at = await nodes[at](state);
  return state;
}

const counting = (next) => async (state) => next(set(state, "n", await increment(state.get("n"))).get("n"));

export const loop = (size) => {
  const nodes = { a: counting(() => "b"), b: counting((n) => (n < size ? "a" : "done")) };
  return () => ({ run: async () => (await walk(nodes, "a", { n: 0 })).get("n") });
};

export const chain = (size) => () => ({
  async run() {
    const nodes = Object.fromEntries(range(size).map((index) => [`n${index}`, counting(() => `n${index + 1}`)]));
    return (await walk(nodes, "n0", { n: 0 })).get("n");
  },
});

export const fan = (size) => () => {
  const items = range(size);
  return {
    async run() {
      const results = await Promise.all(items.map(double));
      return produce([], (out) => void out.push(...results));
    },
  };
};

export const { critic, crowd } = criticWorkloads(() => {
  const nodes = {
    async draft(state) {
      set(state, "draft", await stages.draft(state.get("task")));
      return "criticise";
    },
    async criticise(state) {
      set(state, "verdict", await stages.criticise(state.get("draft")));
      return needsRevision(state.get("verdict"), state.get("revisions")) ? "approve" : "done";
    },
    approve: async (state) => ((await stages.approve(state.get("draft"))) ? "revise" : "done"),
    async revise(state) {
      set(state, "draft", await stages.revise(state.get("draft")));
      write(state, "revisions", (count) => count + 1);
      return "criticise";
    },
  };
  return async (task) => {
    const state = await walk(nodes, "draft", { task, revisions: 0 });
    return `${state.get("verdict")}: ${state.get("draft")}`;
  };
});

const folding = (reduce) => (size) => () => ({
  async run() {
    let all = [];
    for (let n = 0; n < size; n++) all = reduce(all, [await double(n)]);
    return all;
  },
});
export const spread = folding(copying.spread);
export const concat = folding(copying.concat);

async function openLog(file) {
  const db = new (await import("better-sqlite3")).default(file);
  db.pragma("journal_mode = WAL");
  db.pragma("synchronous = NORMAL");
  db.pragma("fullfsync = ON");
  db.exec("CREATE TABLE IF NOT EXISTS steps (body TEXT)");
  const insert = db.prepare("INSERT INTO steps VALUES (?)");
  const append = (record) => insert.run(JSON.stringify(record));
  return {
    close: () => db.close(),
    read: () =>
      db
        .prepare("SELECT body FROM steps")
        .pluck()
        .all()
        .map((body) => JSON.parse(body).line),
    async fill(steps, sync) {
      const state = new Map([["log", []]]);
      for (let n = 0; n < steps; n++) {
        if (sync) {
          db.pragma("synchronous = FULL");
          append({ intent: n });
          db.pragma("synchronous = NORMAL");
        }
        const line = await kilobyte(n);
        write(state, "log", (log) => void log.push(line));
        append({ n, line });
      }
      return state.get("log");
    },
  };
}

const logging = (sync) => (size) => async (file) => {
  const log = await openLog(file);
  return { run: () => log.fill(size, sync), close: log.close };
};
export const durable = logging(false);
export const synced = logging(true);

export const wake = (size) =>
  seeded(
    async (file) => {
      const log = await openLog(file);
      await log.fill(size, false);
      log.close();
    },
    async (file) => {
      const log = await openLog(file);
      return { run: async () => log.read(), close: log.close };
    },
  );
