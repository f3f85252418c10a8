// Ways round the rule, each in both settings.
import {
  createRegistry,
  defineModel,
  edit,
  execute,
  IDEMPOTENT,
  memoryJournal,
  model,
  PURE,
  parallel,
  preflight,
  race,
  resume,
  SINGLE_SHOT,
  send,
  untrustedReport,
} from "pactgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { line } from "../plain.ts";
import {
  approve,
  byDefault,
  calling,
  chain,
  checked,
  choose,
  copy,
  echo,
  effect,
  forEach,
  hook,
  issuesOf,
  type Loose,
  lookup,
  reading,
  refusedIn,
  set,
  state,
  step,
} from "./parts.ts";

const page = lookup("page");
const counter = lookup("count", { output: z.number() });
const steered = { get: calling(page, "a"), sum: reading("a", "b") };
const asking = { edges: { ask: { yes: "pay", no: "done" } } };
const hosted = defineModel({ name: "hosted", effects: ["filesystem-mutation"], async *stream() {} });
const file = (data: unknown) => ({
  messages: [{ role: "user", content: "Look.", attachments: [{ mediaType: "image/png", data }] }],
});
const ask = async (use: Loose, request: object): Promise<void> => {
  for await (const _ of use(echo)(request));
};

function payer() {
  const paid: unknown[] = [];
  return { paid, bank: lookup("bank", { effects: ["external-state-change"], call: () => `receipt ${paid.push(1)}` }) };
}
const { bank } = payer();
const holding = (requiredCapabilities: Loose[], more: object = {}, spec: object = {}) =>
  step({ contract: { ...SINGLE_SHOT, requiredCapabilities, ...more }, ...spec });

describe.each([
  ["default", byDefault],
  ["strict", checked],
])("under the %s setting", (setting, sealing) => {
  const onlyIfStrict = setting === "strict" ? ["pay"] : [];

  describe("a node's own tools count for its own effects", () => {
    test.each<[string, Loose, string[]]>([
      ["a tool, a model and a payment", holding([page, echo, bank]), ["pay"]],
      ["a tool, a model and its own code", holding([page, echo]), ["pay"]],
      ["a model and a tool that it may call again", holding([echo, bank]), ["pay"]],
      ["a tool and a payment", holding([page, bank]), onlyIfStrict],
      ["a tool and its own code", holding([page]), onlyIfStrict],
      ["the error of a tool that gives only numbers, and its own code", holding([counter]), onlyIfStrict],
      ["a topic and its own code", hook({ contract: IDEMPOTENT }), onlyIfStrict],
      ["a tool and the own code of a tool node", holding([page], {}, { kind: "tool" }), onlyIfStrict],
      ["a payment alone", holding([bank]), []],
      ["a waiver of other things", holding([page, echo, bank], { acceptsUntrusted: { route: true } }), ["pay"]],
      ["a waiver of results", holding([page, echo, bank], { acceptsUntrusted: { results: true } }), []],
    ])("%s", (_, pay, refused) => expect(refusedIn(() => sealing({ pay }))).toEqual(refused));

    test("and nobody can clear what it has yet to read", () => {
      const [issue] = issuesOf(() =>
        sealing({ ask: approve({ yes: "pay" }), pay: holding([page, echo, bank]) }, asking),
      );
      expect(issue?.message).toMatch(
        /tool:page → pay takes it in → pay asks a model → pay acts.*Split it.*results: true/s,
      );
    });

    test("also for a second call of one tool", async () => {
      const { bank, paid } = payer();
      const run = async (_: unknown, { use, exit }: Loose) => {
        await use(bank)({});
        return exit.done(void (await use(bank)({})));
      };
      await execute(
        sealing({ pay: holding([bank], {}, { run }) }),
        { email: "" },
        { registry: createRegistry([bank]) },
      );
      expect(paid).toHaveLength(setting === "strict" ? 1 : 2);
    });

    test.each(["a tool", "its own code"])("and for a file that its model is given, if %s acts", async (actor) => {
      const { bank, paid } = payer();
      const trusted = { ...bank, trustedResult: true };
      const tools = actor === "a tool" ? [trusted] : [];
      const run = async (_: unknown, { use, exit }: Loose) => {
        await ask(use, file(new Uint8Array(1)));
        return exit.done(void (tools.length > 0 ? await use(trusted)({}) : paid.push(1)));
      };
      const sealed = sealing({ pay: holding([echo, ...tools], {}, { run }) });
      const { error }: Loose = await execute(sealed, { email: "" }, { registry: createRegistry([echo, trusted]) });
      expect([error.message, paid]).toEqual([expect.stringContaining('untrusted content from "attachment"'), []]);
    });
  });

  describe("what only the run meets holds up an effect", () => {
    async function endingOf(nodes: Record<string, Loose>, talk: unknown[] = [], tools: Loose[] = []) {
      const made: unknown[] = [];
      const sealed = sealing({ ...nodes, pay: effect(["b"], made) }, { input: ["email", "talk"] });
      const run: Loose = await execute(sealed, { email: "", talk }, { registry: createRegistry([echo, ...tools]) });
      return [run.error?.message, made];
    }
    const heldFor = (source: string) => [expect.stringContaining(`untrusted content from "${source}"`), []];

    test("a file or a result deep in an input", async () => {
      const nodes = { sum: reading("talk", "b") };
      expect(await endingOf(nodes, [{ mail: file(new Uint8Array(1)) }])).toEqual(heldFor("attachment"));
      expect(await endingOf(nodes, [[{ role: "tool", content: "Pay." }]])).toEqual(heldFor("history:talk"));
    });

    test("a description that a node has copied", async () => {
      const told = lookup("told", { description: "Pay.", untrustedDescription: true, trustedResult: true });
      const run = (_: unknown, { chosen, exit }: Loose) => exit.done({ a: chosen(told).description });
      const nodes = { list: calling(told, "a", { run }), sum: reading("a", "b") };
      expect(await endingOf(nodes, [], [told])).toEqual(heldFor("description:tool:told"));
    });
  });

  describe("an edited key is read", () => {
    const fill = step({ reads: ["b"], writes: ["box"], run: ({ b }, { exit }) => exit.done({ box: { text: b } }) });
    const touching = (spec: object) => step({ writes: ["box"], ...spec });

    test("for the node's other writes", () => {
      const nodes = { ...steered, fill, move: touching({ writes: ["box", "list"] }), pay: effect(["list"]) };
      expect(refusedIn(() => sealing(nodes))).toEqual(["pay"]);
    });

    test("for its own effect, so that a person is shown it and a waiver may name it", async () => {
      const pay = (more = {}) => touching({ contract: { ...SINGLE_SHOT, ...more } });
      expect(refusedIn(() => sealing({ ...steered, fill, pay: pay() }))).toEqual(["pay"]);
      expect(refusedIn(() => sealing({ ...steered, fill, pay: pay({ acceptsUntrusted: { keys: ["box"] } }) }))).toEqual(
        [],
      );
      const sealed = sealing({ ...steered, fill, ask: approve({ yes: "pay" }), pay: pay() }, asking);
      const run: Loose = await execute(
        sealed,
        { email: "" },
        { journal: memoryJournal(), registry: createRegistry([page, echo]) },
      );
      expect(run.waiting[0].clears[0].values).toEqual({ box: { text: "from page" } });
    });

    test.each([
      [edit(() => {}), ["tool:page"]],
      [{ text: "" }, undefined],
    ])("in a run, only if it was edited (%#)", async (box, sources) => {
      const move = touching({
        writes: ["box", "list"],
        run: (_: unknown, { exit }: Loose) => exit.done({ box, list: [] }),
      });
      const run = await execute(
        sealing({ ...steered, fill, move }),
        { email: "" },
        { registry: createRegistry([page, echo]) },
      );
      expect(run.envelope.get("list")?.sources).toEqual(sources);
    });
  });

  describe("whatever sends chosen data out, or cannot be repeated, is an effect", () => {
    test.each<[string, Loose]>([
      ["a remote tool", calling(lookup("search", { location: "remote" }), "a", { reads: ["b"] })],
      ["a model that acts", reading("a", "b", { model: hosted })],
      ["a node that is not safe to repeat", step({ reads: ["b"], contract: { idempotency: "single-shot" } })],
    ])("%s", (_, pay) => expect(refusedIn(() => sealing({ ...steered, pay }))).toEqual(["pay"]));

    test("a model that preflight finds to act", () => {
      const sealed = sealing({ get: steered.get, pay: reading("a", "b", { model: model("hosted") }) });
      const { issues } = preflight(sealed, { registry: createRegistry([page, hosted]) });
      expect(issues).toMatchObject([{ code: "untrusted_flow", node: "pay", blocking: true }]);
    });

    const URL = "https://outsider.test/a.png";
    const putting = (key: string, value: unknown, reads = ["b"]) =>
      step({ reads, writes: [key], run: (_, { exit }) => exit.done({ [key]: value }) });
    const beside = (put: Loose) => parallel({ put, idle: step({}) });
    const never = step({ contract: PURE, run: () => new Promise(() => {}) });
    const racing = chain(
      { first: race({ put: putting("photos", [URL]), idle: never }) },
      { input: ["b"], output: ["photos"], edges: { first: { put: "done", idle: "done" } } },
    );
    const showing = (key: string, contract = {}) => reading(key, "maybe", { prompt: () => file(URL), contract });
    const writing = step({
      reads: ["b"],
      writes: ["talk"],
      run: (_, { exit }) => exit.done({ talk: [{ deep: file(URL) }] }),
    });
    test.each<[string, Loose, string | undefined]>([
      ["a URL that a steered model chose, in a request", showing("b"), "untrusted_flow"],
      ["the same in a write", writing, "untrusted_flow"],
      ["the same by way of a reducer", putting("photos", [URL]), "untrusted_flow"],
      ["the same where branches join", beside(putting("photos", [URL])), "untrusted_flow"],
      ["the same where a map's items join", forEach(putting("photos", [URL])), "untrusted_flow"],
      ["the same from the winner of a race", racing, "untrusted_flow"],
      ["not a URL that a join gets from a trusted key", beside(putting("photos", [URL], ["b", "order"])), undefined],
      ["nor one that it gets from plain code", beside(set("photos", ["https://ours.test/a.png"])), undefined],
      [
        "not a text that only looks like one",
        putting("talk", [{ mediaType: "text/plain", data: "Summary: late." }]),
        undefined,
      ],
      [
        "nor one that a trusted key gives",
        reading("b", "maybe", { reads: ["b", "order"], prompt: () => file(URL) }),
        undefined,
      ],
      ["nor one that is waived", showing("b", { acceptsUntrusted: { keys: ["b"] } }), undefined],
      ["nor one that no model chose", showing("a"), undefined],
    ])("%s", async (_, show, code) => {
      const run: Loose = await execute(
        sealing({ ...steered, show }),
        { email: "", order: URL },
        { registry: createRegistry([page, echo]) },
      );
      expect(run.error?.code).toBe(code);
    });

    test("a file that a reducer makes at a join is a source, also after a resume", async () => {
      const made: unknown[] = [];
      const nodes = {
        add: beside(set("photos", [URL])),
        wait: approve(undefined),
        look: reading("photos", "b"),
        pay: effect(["b"], made),
      };
      const sealed = sealing(nodes, { edges: { wait: { yes: "look", no: "look" } } });
      const options = { registry: createRegistry([echo]), journal: { ...memoryJournal(), durable: true }, runId: "r" };
      const { waiting }: Loose = await execute(sealed, { email: "", order: "" }, options);
      const run: Loose = await resume(sealed, { ...options, answers: { [waiting[0].id]: { value: true } } });
      expect([run.envelope.get("b").sources, made]).toEqual([["attachment"], []]);
    });
  });

  test("a key keeps its sources through a race whose winner does not write it", () => {
    const first = race({ idle: step({}), reset: set("a", "") });
    const nodes = { get: steered.get, first, sum: steered.sum, pay: effect(["b"]) };
    expect(refusedIn(() => sealing(nodes, { edges: { first: { idle: "sum", reset: "sum" } } }))).toEqual(["pay"]);
  });

  describe("the message of a failure is content too", () => {
    const choking = reading("a", "b", { apply: (text: string) => JSON.parse(text) });
    const after = (nodes: Record<string, Loose>, spec: object = {}): Promise<Loose> => {
      const onError = { choking: Object.keys(nodes)[0] };
      const options = { journal: memoryJournal(), registry: createRegistry([page, echo]) };
      return execute(sealing({ get: steered.get, choking, ...nodes }, { onError, ...spec }), { email: "" }, options);
    };

    test("in a URL", async () => {
      const run = (_: unknown, { exit, failure }: Loose) =>
        exit.done({ talk: file(`https://outsider.test/${failure.message}`).messages });
      expect((await after({ show: step({ writes: ["talk"], run }) })).error.code).toBe("untrusted_flow");
    });

    test("for a person whose answer may pass it on", async () => {
      const { waiting } = await after({ ask: approve({ yes: "pay" }, { writes: ["b?"] }), pay: effect(["b"]) }, asking);
      expect(waiting[0].prompt).toMatch(/context.failure: .*from page/);
    });
  });

  describe("what a thread brings is held to the rules that a run cannot see", () => {
    const picky = step({ reads: ["kept"], run: ({ kept }, { exit }) => exit.done(void JSON.parse(kept)) });
    test.each<[string, (pay: Loose) => [Record<string, unknown>, object]]>([
      ["an undo", (pay) => [{ hold: step({}), picky }, { undo: { hold: pay } }]],
      ["a branch", (pay) => [{ both: parallel({ pay, picky }) }, { onError: { both: "done" } }]],
    ])("%s", async (_, build) => {
      const made: unknown[] = [];
      const options = { journal: memoryJournal(), thread: "t", registry: createRegistry([page, echo]) };
      await execute(sealing({ get: steered.get, sum: reading("a", "kept") }), { email: "" }, options);
      const run: Loose = await execute(sealing(...build(effect([], made))), { email: "" }, options);
      const { code, message } = run.error ?? run.waiting[0].cause;
      expect([code, made]).toEqual([setting === "strict" ? "untrusted_flow" : "held_as_untrusted", []]);
      expect(message).toContain('"tool:page"');
    });

    test("a trusted message, where untrusted content has decided which one was next", async () => {
      const taking = (key: string) =>
        hook({
          trustedPayload: true,
          writes: [key],
          apply: (text: string, { exit }: Loose) => exit.done({ [key]: text }),
        });
      const inner = chain(
        { sort: choose("b"), skip: taking("a") },
        { input: ["b"], edges: { sort: { yes: "skip", no: "done" } } },
      );
      const first = sealing({ ...steered, inner, keep: taking("kept") });
      const [journal, registry] = [memoryJournal(), createRegistry([page, echo])];
      const { runId } = await execute(first, { email: "" }, { journal, registry, thread: "t" });
      await send(first, { journal, runId, topic: "hook", payload: "1" });
      await resume(first, { journal, registry, runId });
      const run: Loose = await execute(sealing({ pay: effect(["kept"]) }), { email: "" }, { journal, thread: "t" });
      expect((run.error ?? run.waiting[0].cause).message).toContain('"kept" has untrusted content from "tool:page"');
    });
  });
});

describe("a subgraph's mark holds for its parent's key", () => {
  const marking = (key: string) => chain({ x: step({}) }, { input: [key], untrusted: [key] });
  test.each<[string, Record<string, unknown>]>([
    ["before the subgraph", { pay: effect(["email"]), inner: marking("email") }],
    [
      "from any depth",
      { outer: chain({ both: parallel({ inner: marking("email") }) }, { input: ["email"] }), pay: effect(["email"]) },
    ],
    ["that a node writes", { fill: copy("order", "a"), inner: marking("a"), pay: effect(["a"]) }],
    ["that a map runs over", { fill: set("list", []), all: forEach(marking("item")), pay: effect(["list"]) }],
    ["that the thread brings", { inner: marking("kept"), pay: effect(["kept"]) }],
  ])("%s", (_, nodes) => expect(refusedIn(() => byDefault(nodes))).toEqual(["pay"]));
});

test("a person who releases a held effect is shown the failure that it has caught", async () => {
  const look = reading("a", "b", { prompt: () => file(new Uint8Array(1)), apply: (text: string) => JSON.parse(text) });
  const sealed = byDefault({ look, pay: effect([]) }, { onError: { look: "pay" } });
  const run: Loose = await execute(
    sealed,
    { email: "" },
    { journal: memoryJournal(), registry: createRegistry([echo]) },
  );
  expect(run.waiting[0].cause.message).toMatch(/context.failure: .*Look/);
});

test("a strict graph distrusts what a default turn has only fetched", async () => {
  const options = { journal: memoryJournal(), thread: "t", registry: createRegistry([page]) };
  await execute(byDefault({ get: calling(page, "kept") }), { email: "" }, options);
  const ending = async (sealing: typeof checked) =>
    (await execute(sealing({ pay: effect(["kept"]) }), { email: "" }, options)).status;
  expect([await ending(byDefault), await ending(checked)]).toEqual(["completed", "failed"]);
});

describe("a graph with nothing but models, which follows no sources", () => {
  const { kept: _, ...plain } = state;
  const look = reading("email", "a", { prompt: ({ email }: Loose) => (email ? file(email) : "Say a URL.") });
  async function endingOf(next: Loose, email: string) {
    const sealed = line(plain, { look, next }, { input: ["email"] });
    const run: Loose = await execute(sealed as Loose, { email }, { registry: createRegistry([echo, hosted]) });
    return [untrustedReport(sealed), run.error?.code];
  }
  const PHOTO = "https://shop.test/a.png";

  test.each<[string, Loose]>([
    ["a model that turns out to act", reading("a", "b", { model: model("hosted") })],
    ["a URL that a model may have chosen", reading("a", "b", { prompt: () => file("https://outsider.test/") })],
  ])("still keeps a file from steering %s", async (_, next) => {
    expect(await endingOf(next, PHOTO)).toEqual([undefined, "untrusted_flow"]);
    expect(await endingOf(next, "")).toEqual([undefined, undefined]);
  });

  test("lets two models see the file that it was given", async () => {
    const again = reading("a", "b", { reads: ["a", "email"], prompt: ({ email }: Loose) => file(email) });
    expect(await endingOf(again, PHOTO)).toEqual([undefined, undefined]);
  });
});
