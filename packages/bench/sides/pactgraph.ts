import {
  createRegistry,
  defineModel,
  execute,
  graph,
  key,
  map,
  model,
  node,
  PURE,
  parallel,
  type Run,
  resume,
  type Sealed,
  SINGLE_SHOT,
  seal,
} from "pactgraph";
import { conditional, human, stream } from "pactgraph/nodes";
import { z } from "zod";
import { seeded } from "./seed.ts";
import {
  copying,
  criticWorkloads,
  double,
  editText,
  increment,
  kilobyte,
  models,
  needsRevision,
  type Opener,
  person,
  range,
  type Setup,
  TEXT_LENGTH,
  Verdict,
} from "./work.ts";

export function outputOf<Output>(run: Run<Output, string>): Output {
  if (run.status === "completed") return run.output;
  throw new Error(`The run is ${run.status}.`, { cause: run });
}

export const openJournal = async (file: string) => (await import("pactgraph/sqlite")).sqliteJournal(file);

const counter = { n: key(z.number()) };

/** `spare` keys hold a value that no node touches. */
export function loopGraph(steps: number, { spare = 0, next = increment } = {}) {
  const spares = Object.fromEntries(range(spare).map((index) => [`k${index}`, key(z.number(), { default: index })]));
  const state: typeof counter = { ...spares, ...counter };
  const a = node(state, {
    reads: ["n"],
    writes: ["n"],
    contract: PURE,
    run: async ({ n }, { exit }) => exit.done({ n: await next(n) }),
  });
  const b = node(state, {
    reads: ["n"],
    writes: ["n"],
    outcomes: ["again", "stop"],
    contract: PURE,
    run: async (values, { exit }) => {
      const n = await next(values.n);
      return n < steps ? exit.again({ n }) : exit.stop({ n });
    },
  });
  return seal(
    graph(state, {
      name: "loop",
      input: ["n"],
      output: ["n"],
      maxVisits: steps,
      nodes: { a, b },
      start: "a",
      edges: { a: "b", b: { again: "a", stop: "done" } },
    }),
  );
}

export function chainGraph(length: number, check: { untrusted?: "n"[] } = {}) {
  const link = () =>
    node(counter, {
      reads: ["n"],
      writes: ["n"],
      contract: PURE,
      run: async ({ n }, { exit }) => exit.done({ n: await increment(n) }),
    });
  const nodes = Object.fromEntries(range(length).map((index) => [`n${index}`, link()]));
  const edges = Object.fromEntries(
    range(length).map((index) => [`n${index}`, index + 1 < length ? `n${index + 1}` : "done"]),
  );
  return seal(graph(counter, { name: "chain", input: ["n"], output: ["n"], nodes, edges, start: "n0", ...check }));
}

export const loop: Setup = (size) => {
  const sealed = loopGraph(size);
  return () => ({ run: async () => outputOf(await execute(sealed, { n: 0 })).n });
};

export const chain: Setup = (size) => () => ({
  run: async () => outputOf(await execute(chainGraph(size), { n: 0 })).n,
});

const lists = {
  items: key(z.array(z.number())),
  item: key(z.number()),
  out: key(z.array(z.number()), { default: [], reduce: (all, more) => void all.push(...more) }),
};

export const fan: Setup = (size) => {
  const each = node(lists, {
    reads: ["item"],
    writes: ["out"],
    contract: PURE,
    run: async ({ item }, { exit }) => exit.done({ out: [await double(item)] }),
  });
  const nodes = { all: map(lists, { over: "items", as: "item", each }) };
  const sealed = seal(
    graph(lists, { name: "map", input: ["items"], output: ["out"], nodes, start: "all", edges: { all: "done" } }),
  );
  return () => {
    const items = range(size);
    return { run: async () => outputOf(await execute(sealed, { items })).out };
  };
};

export const branches: Setup = (size) => {
  const branch = (item: number) =>
    node(lists, {
      writes: ["out"],
      contract: PURE,
      run: async (_, { exit }) => exit.done({ out: [await double(item)] }),
    });
  const all = parallel(Object.fromEntries(range(size).map((item) => [`b${item}`, branch(item)])));
  const sealed = seal(
    graph(lists, { name: "parallel", output: ["out"], nodes: { all }, start: "all", edges: { all: "done" } }),
  );
  return () => ({ run: async () => outputOf(await execute(sealed, {})).out });
};

const BRIEF = [{ mediaType: "text/plain", data: new Uint8Array(8) }];

/**
 * With `untrusted`, every value of the pipeline has a source. So it has by default once the drafter is given a file,
 * if a thread key makes the run follow sources at all.
 */
export const criticPipeline =
  ({ inThread = false, ...check }: { untrusted?: "task"[]; inThread?: boolean }) =>
  () => {
    const state = {
      task: key(z.string(), inThread ? { memoryClass: "thread" } : {}),
      draft: key(z.string()),
      verdict: key(Verdict.shape.verdict),
      revisions: key(z.number(), { default: 0 }),
    };
    const nodes = {
      draft: stream(state, {
        reads: ["task"],
        writes: ["draft"],
        model: model("drafter"),
        prompt: ({ task }) => (inThread ? { messages: [{ role: "user", content: task, attachments: BRIEF }] } : task),
        apply: (draft, { exit }) => exit.done({ draft }),
      }),
      criticise: stream(state, {
        reads: ["draft"],
        writes: ["verdict"],
        model: model("critic"),
        prompt: ({ draft }) => draft,
        output: Verdict,
        apply: ({ verdict }, { exit }) => exit.done({ verdict }),
      }),
      gate: conditional(state, {
        reads: ["verdict", "revisions"],
        outcomes: ["revise", "finish"],
        decide: ({ verdict, revisions }) => (needsRevision(verdict, revisions) ? "revise" : "finish"),
      }),
      approve: human(state, {
        reads: ["draft"],
        outcomes: ["yes", "no"],
        ask: ({ draft }) => `Revise?\n${draft}`,
        answer: z.boolean(),
        apply: (yes, { exit }) => (yes ? exit.yes() : exit.no()),
      }),
      revise: stream(state, {
        reads: ["draft", "revisions"],
        writes: ["draft", "revisions"],
        model: model("reviser"),
        prompt: ({ draft }) => draft,
        apply: (draft, { state: { revisions }, exit }) => exit.done({ draft, revisions: revisions + 1 }),
      }),
    };
    const sealed = seal(
      graph(state, {
        name: "critic",
        input: ["task"],
        ...check,
        output: ["draft", "verdict"],
        nodes,
        start: "draft",
        edges: {
          draft: "criticise",
          criticise: "gate",
          gate: { revise: "approve", finish: "done" },
          approve: { yes: "revise", no: "done" },
          revise: "criticise",
        },
      }),
    );
    const registry = createRegistry(
      Object.entries(models).map(([name, reply]) =>
        defineModel({ name, stream: ({ messages }) => reply(String(messages[0]?.content)) }),
      ),
    );
    const onQuestion = async ({ prompt }: { prompt: string }) => ({ value: await person(prompt) });
    return async (task: string) => {
      const { draft, verdict } = outputOf(await execute(sealed, { task }, { registry, onQuestion }));
      return `${verdict}: ${draft}`;
    };
  };
export const { critic, crowd } = criticWorkloads(criticPipeline({}));

const folding =
  (reduce: typeof copying.spread): Setup =>
  (size) => {
    const state = { ...counter, all: key(z.array(z.number()), { default: [], reduce }) };
    const add = node(state, {
      reads: ["n"],
      writes: ["n", "all"],
      outcomes: ["again", "stop"],
      contract: PURE,
      run: async ({ n }, { exit }) => exit[n + 1 < size ? "again" : "stop"]({ n: n + 1, all: [await double(n)] }),
    });
    const sealed = seal(
      graph(state, {
        name: "fold",
        input: ["n"],
        output: ["all"],
        maxVisits: size,
        nodes: { add },
        start: "add",
        edges: { add: { again: "add", stop: "done" } },
      }),
    );
    return () => ({ run: async () => outputOf(await execute(sealed, { n: 0 })).all });
  };
export const spread = folding(copying.spread);
export const concat = folding(copying.concat);

export const text: Setup = (size) => {
  const state = { ...counter, text: key(z.string()) };
  const revise = node(state, {
    reads: ["n", "text"],
    writes: ["n", "text"],
    outcomes: ["again", "stop"],
    run: ({ n, text }, { exit }) => exit[n + 1 < size ? "again" : "stop"]({ n: n + 1, text: editText(text, n) }),
  });
  const sealed = seal(
    graph(state, {
      name: "text",
      input: ["n", "text"],
      output: ["text"],
      maxVisits: size,
      nodes: { revise },
      start: "revise",
      edges: { revise: { again: "revise", stop: "done" } },
    }),
  );
  const input = { n: 0, text: "x".repeat(TEXT_LENGTH) };
  return async (file) => {
    const journal = await openJournal(file);
    return { run: async () => outputOf(await execute(sealed, input, { journal })).text, close: journal.close };
  };
};

/** Appends 1 KB in each step. With `ask`, a question stands between the last step and the end. */
export function logGraph(steps: number, { ask = false, singleShot = false } = {}) {
  const state = {
    n: key(z.number(), { default: 0 }),
    log: key(z.array(z.string()), { default: [], reduce: (all, more) => void all.push(...more) }),
  };
  const append = node(state, {
    reads: ["n"],
    writes: ["n", "log"],
    outcomes: ["again", "stop", "ask"],
    contract: singleShot ? SINGLE_SHOT : PURE,
    run: async ({ n }, { exit }) => {
      const writes = { n: n + 1, log: [await kilobyte(n)] };
      if (n + 1 < steps) return exit.again(writes);
      return ask ? exit.ask(writes) : exit.stop(writes);
    },
  });
  const confirm = human(state, { ask: () => "Finish?", answer: z.boolean(), apply: (_, { exit }) => exit.done() });
  return seal(
    graph(state, {
      name: "log",
      output: ["log"],
      maxVisits: steps,
      nodes: { append, confirm },
      start: "append",
      edges: { append: { again: "append", stop: "done", ask: "confirm" }, confirm: "done" },
    }),
  );
}

const logging =
  (singleShot: boolean): Setup =>
  (size) => {
    const sealed = logGraph(size, { singleShot });
    return async (file) => {
      const journal = await openJournal(file);
      return { run: async () => outputOf(await execute(sealed, {}, { journal })).log, close: journal.close };
    };
  };
export const durable = logging(false);
export const synced = logging(true);

export function answering(run: Run<unknown, string>) {
  if (run.status !== "suspended") throw new Error(`The run is ${run.status}.`, { cause: run });
  return { runId: run.runId, answers: Object.fromEntries(run.waiting.map(({ id }) => [id, { value: true }])) };
}

/** Times the answer to the question at which a stored run of `sealed` waits. */
export function waking<Output>(sealed: Sealed<object, Output, string>, read: (output: Output) => unknown): Opener {
  let answer: ReturnType<typeof answering>;
  return seeded(
    async (file) => {
      const journal = await openJournal(file);
      answer = answering(await execute(sealed, {}, { journal }));
      journal.close();
    },
    async (file) => {
      const journal = await openJournal(file);
      return { run: async () => read(outputOf(await resume(sealed, { journal, ...answer }))), close: journal.close };
    },
  );
}

export const wake: Setup = (size) => waking(logGraph(size, { ask: true }), ({ log }) => log);
