// Every public function is either called here with a misspelt option, or listed as taking none.
import { readFileSync } from "node:fs";
import { openai } from "@ai-sdk/openai";
import * as core from "pactgraph";
import { aiModel, aiTool } from "pactgraph/ai";
import { loadPeer, vouch, waitingNode } from "pactgraph/authoring";
import { chatHandler, chatThread } from "pactgraph/chat";
import { followChat } from "pactgraph/chat/client";
import { listWaitingRuns } from "pactgraph/explain";
import { startInspector } from "pactgraph/inspector";
import { extractCommitments, recordRevision, verifyCommitments } from "pactgraph/ledger";
import { connectMcp } from "pactgraph/mcp";
import { journalMemory, memoryTools } from "pactgraph/memory";
import * as nodes from "pactgraph/nodes";
import { tracing } from "pactgraph/otel";
import { postgresJournal, upgradePostgres } from "pactgraph/postgres";
import { proposalNode } from "pactgraph/proposals";
import { journalRuns, journalWorker, listUnservable, readEvents, resumeOrHandOver, wake } from "pactgraph/runs";
import { sqliteJournal, upgradeSqlite } from "pactgraph/sqlite";
import { temporalRuns, temporalWorker } from "pactgraph/temporal";
import { crashAtEveryWrite, fakeModel, journalConformance, runNode } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";

const state = { text: core.key(z.string()), texts: core.key(z.array(z.string())), chat: nodes.messagesKey() };
const run = (_: unknown, { exit }: { exit: { done(): core.Exit } }) => exit.done();
const idle = core.node({}, { run });
const shape = { name: "idle", nodes: { idle }, start: "idle", edges: { idle: "done" } } as const;
const sealed = core.seal(core.graph({}, shape));
const sealing = (only: unknown) => core.seal(core.graph(state, { ...shape, nodes: { idle: only as typeof idle } }));

const model = fakeModel("fake", []);
const toolSpec = { name: "look", effects: [], input: z.object({}), call: () => "" };
const look = core.defineTool(toolSpec);
const agentSpec = { messages: "chat", model, tools: [] };
const question = { ask: () => "?", answer: z.boolean(), apply: run };

const journal = core.memoryJournal();
const { runId } = await core.execute(sealed, {}, { journal });
const stored = { journal, runId };
const memory = journalMemory(journal);
/** Each call is refused before it would connect. */
const pool = { query: () => expect.unreachable(), totalCount: 0 };
const clients = { runs: journalRuns(journal), temporal: temporalRuns({} as never, { taskQueue: "q" }) };

/** The compiler would refuse each of these calls, which a JavaScript program or a spread can still make. */
const call = (target: Function, ...args: unknown[]) => target(...args);

function visiting(act: (context: core.Context<"done", {}, {}>) => unknown) {
  const acting = core.node(
    {},
    {
      contract: { requiredCapabilities: [look] },
      run(_, context) {
        act(context);
        return context.exit.done();
      },
    },
  );
  return runNode(acting, {}, { registry: core.createRegistry([look]) });
}

/** The name that is meant, and a call that is given it misspelt. By export, and then the place after a colon. */
type Table = Record<string, [meant: string, call: (misspelt: object) => unknown]>;

const CALLS: Table = {
  execute: ["thread", (o) => core.execute(sealed, {}, o)],
  "execute: limits": ["mapItems", (limits) => core.execute(sealed, {}, { limits })],
  follow: ["buffer", (o) => core.follow(sealed, {}, o).result],
  followResume: ["buffer", (o) => core.followResume(sealed, { ...stored, ...o }).result],
  preflight: ["registry", (o) => core.preflight(sealed, o)],
  resume: ["takeOver", (o) => core.resume(sealed, { ...stored, ...o })],
  "resume: migrate": ["nodes", (migrate) => core.resume(sealed, { ...stored, migrate })],
  "resume: answers": ["by", (o) => core.resume(sealed, { ...stored, answers: { q: { value: 1, ...o } } })],
  "resume: resolutions": [
    "writes",
    (o) => core.resume(sealed, { ...stored, resolutions: { d: { action: "complete", ...o } } }),
  ],
  send: ["payload", (o) => call(core.send, sealed, { ...stored, topic: "t", ...o })],
  forkRun: ["newRunId", (o) => core.forkRun(sealed, { ...stored, at: { step: 0 }, ...o })],
  "forkRun: at": ["checkpoint", (o) => core.forkRun(sealed, { ...stored, at: { step: 0, ...o } })],
  readState: ["step", (o) => call(core.readState, journal, runId, o)],
  readChanges: ["step", (o) => call(core.readChanges, journal, runId, o)],
  listRuns: ["labels", (o) => core.listRuns(journal, o)],
  listWaiting: ["labels", (o) => core.listWaiting(journal, o)],
  pruneRuns: ["dryRun", (o) => core.pruneRuns(journal, { before: new Date(), ...o })],
  seal: ["limits", (o) => core.seal(core.graph({}, shape), o)],
  "seal: limits": ["nesting", (limits) => core.seal(core.graph({}, shape), { limits })],
  untrustedReport: ["registry", (o) => core.untrustedReport(sealed, o)],
  "node: use": ["toolCallId", (o) => visiting(({ use }) => use(look, o))],
  "node: requestCheckpoint": [
    "priority",
    (o) => visiting(({ requestCheckpoint }) => requestCheckpoint({ reason: "here", ...o })),
  ],
  "journalMemory: put": ["runId", (o) => memory.put("ann", "drink", "tea", o)],
  "journalMemory: list": ["limit", (o) => memory.list("ann", o)],
  "journalMemory: search": ["limit", (o) => memory.search("ann", "tea", o)],
  crashAtEveryWrite: ["powerCut", (o) => crashAtEveryWrite(() => ({ graph: sealed, input: {} }), o)],
  "crashAtEveryWrite: scenario": ["check", (o) => crashAtEveryWrite(() => ({ graph: sealed, input: {}, ...o }))],
  journalConformance: ["damageLabels", (o) => journalConformance(core.memoryJournal, o)],
  runNode: ["registry", (o) => runNode(idle, {}, o)],
  sqliteJournal: ["leaseMs", (o) => sqliteJournal(":memory:", o)],
  postgresJournal: ["schema", (o) => call(postgresJournal, pool, o)],
  upgradePostgres: ["schema", (o) => call(upgradePostgres, pool, o)],
  journalRuns: ["pollMs", (o) => journalRuns(journal, o)],
  "journalRuns: watch": ["after", (o) => clients.runs.watch(runId, o).next()],
  journalWorker: ["concurrency", (o) => journalWorker({ journal, graphs: [sealed], ...o })],
  "journalWorker: graphs": ["migrate", (o) => journalWorker({ journal, graphs: [{ graph: sealed, ...o }] })],
  resumeOrHandOver: ["takeOver", (o) => resumeOrHandOver(sealed, { ...stored, ...o })],
  wake: ["registry", (o) => wake(sealed, { ...stored, ...o })],
  listUnservable: ["cursor", (o) => listUnservable(journal, o)],
  readEvents: ["after", (o) => readEvents(journal, runId, o)],
  listWaitingRuns: ["labels", (o) => listWaitingRuns(journal, o)],
  startInspector: ["port", (o) => call(startInspector, o)],
  chatHandler: ["canAnswer", (o) => call(chatHandler, o)],
  chatThread: ["user", (o) => chatThread(sealed, { user: "ann", id: "c", ...o })],
  followChat: ["everyMs", (o) => call(followChat, { status: "streaming" }, o)()],
  connectMcp: ["trusted", (o) => call(connectMcp, { name: "files", client: {}, ...o })],
  "connectMcp: tools": [
    "idempotent",
    (o) => call(connectMcp, { name: "files", client: {}, tools: { read: { effects: [], ...o } } }),
  ],
  loadPeer: ["bundled", (o) => loadPeer("zod", { from: import.meta.url, advice: "Install zod.", ...o })],
  tracing: ["recordContent", (o) => tracing(o)],
  temporalRuns: ["taskQueue", (o) => call(temporalRuns, {}, { taskQueue: "q", ...o })],
  temporalWorker: ["namespace", (o) => call(temporalWorker, { graphs: [], taskQueue: "q", ...o })],
};
for (const [name, runs] of Object.entries(clients)) {
  Object.assign(CALLS, {
    [`${name}: start`]: ["delay", (o) => runs.start(sealed, {}, o)],
    [`${name}: execute`]: ["signal", (o) => runs.execute(sealed, {}, o)],
    [`${name}: resume`]: ["maxTokens", (o) => runs.resume(sealed, { runId, ...o })],
    [`${name}: answer`]: ["answers", (o) => runs.answer(sealed, { runId, ...o })],
    [`${name}: send`]: ["payload", (o) => call(runs.send, sealed, { runId, topic: "t", ...o })],
    [`${name}: cancel`]: ["final", (o) => runs.cancel(runId, o)],
    [`${name}: result`]: ["signal", (o) => runs.result(sealed, runId, o)],
  } satisfies Table);
}

const inNode = (spec: object) => sealing(core.node({}, { run, ...spec }));
const SEALED: Table = {
  node: ["timeoutMs", inNode],
  "node: retry": ["backoffMs", (o) => inNode({ retry: { attempts: 2, ...o } })],
  "node: contract": ["idempotency", (contract) => inNode({ contract })],
  "node: contextPolicy": ["maxEntryBytes", (contextPolicy) => inNode({ contract: { contextPolicy } })],
  "node: acceptsUntrusted": ["keys", (o) => inNode({ contract: { acceptsUntrusted: { route: true, ...o } } })],
  selectTool: ["tags", (o) => inNode({ contract: { requiredCapabilities: [core.selectTool({ name: "a", ...o })] } })],
  graph: ["maxVisits", (o) => core.seal(core.graph({}, { ...shape, ...o }))],
  "graph: edges": [
    "when",
    (o) => core.seal(core.graph({}, { ...shape, edges: { idle: [{ when: () => true, to: "done", ...o }, "done"] } })),
  ],
  key: ["default", (o) => core.seal(core.graph({ text: core.key(z.string(), o) }, shape))],
  parallel: ["concurrency", (o) => sealing(core.parallel({ idle }, o))],
  map: ["concurrency", (o) => sealing(call(core.map, state, { each: idle, as: "text", over: "texts", ...o }))],
  human: ["within", (o) => sealing(nodes.human({}, { ...question, ...o }))],
  receive: ["within", (o) => sealing(nodes.receive({}, { topic: "t", payload: z.null(), apply: run, ...o }))],
  waitingNode: ["until", (o) => sealing(waitingNode("sleep", {}, o, 1))],
  sleep: ["reads", (o) => sealing(nodes.sleep({}, { for: 1, ...o }))],
};

const BUILT: Table = {
  agent: ["maxTurns", (o) => call(nodes.agent, state, { ...agentSpec, ...o })],
  "agent: tools": ["approve", (o) => call(nodes.agent, state, { ...agentSpec, tools: [{ tool: look, ...o }] })],
  vouch: ["ignoresFailure", (o) => vouch(o)],
  checkpoint: ["evictMemory", (o) => nodes.checkpoint({ reason: "here", ...o })],
  conditional: ["decide", (o) => call(nodes.conditional, state, o)],
  keepLast: ["tokens", (o) => nodes.keepLast({ messages: 1, ...o })],
  messagesKey: ["memoryClass", (o) => nodes.messagesKey(o)],
  retrieve: ["maxBytes", (o) => call(nodes.retrieve, state, o)],
  stream: ["output", (o) => call(nodes.stream, state, o)],
  tool: ["capability", (o) => call(nodes.tool, state, o)],
  extractCommitments: ["review", (o) => call(extractCommitments, state, o)],
  recordRevision: ["draft", (o) => call(recordRevision, state, o)],
  verifyCommitments: ["into", (o) => call(verifyCommitments, state, o)],
  proposalNode: ["report", (o) => call(proposalNode, state, o)],
};

const DEFINED: Table = {
  defineTool: ["idempotent", (o) => core.defineTool({ ...toolSpec, ...o })],
  defineModel: ["stream", (o) => call(core.defineModel, { name: "echo", ...o })],
  aiModel: ["attempts", (o) => aiModel(openai("never-called"), o)],
  "aiModel: settings": ["temperature", (settings) => aiModel(openai("never-called"), { settings })],
  aiTool: ["context", (o) => call(aiTool, { execute: () => "" }, { name: "look", effects: [], ...o })],
};

const BY_CODE = {
  options_invalid: CALLS,
  graph_invalid: SEALED,
  contract_invalid: BUILT,
  capability_invalid: DEFINED,
};

/** These have no options either, but a caller may well suppose a `dryRun` or a `concurrency`. */
const REFUSE_ALL: Record<string, (options: object) => unknown> = {
  deleteRun: (o) => call(core.deleteRun, journal, runId, o),
  deleteThread: (o) => call(core.deleteThread, journal, "t", o),
  "journalMemory: delete": (o) => call(memory.delete, "ann", "drink", o),
  "journalMemory: forget": (o) => call(memory.forget, "ann", o),
  memoryTools: (o) => call(memoryTools, memory, o),
  retrievalKey: (o) => call(nodes.retrievalKey, o),
  upgradeSqlite: (o) => call(upgradeSqlite, ":memory:", o),
  race: (o) => sealing(call(core.race, { idle }, o)),
};

const TAKE_NONE = `
  followJsonRef inlineJsonRef rewriteJsonSchema
  allNodes choicesIn decodeValue encodeValue flowMarks followNews readWaits hasFailed isHeldBack listTurns momentOf nodeAt readHistory
  readThreadValue rebuildRequest schemasOf traceRun untrustedSources wordIncident workersOf
  checkJournal decodePlan partNamedBy splitRecords escapeText fromRows localHints packBody pageBounds unescapeText unpackBody
  withOpenJournal ignoring isPlainObject parseJson schemaFrom
  applyProposal checkIndexNotation checkLedger checkProposal checkSchema compareRisk createRegistry decodeRecord
  checkOptions checkSpec rule declarationOf describeIssues escapeInvisible estimateTokens forLog hasCode hasEffects
  isFetched errorCodeOf jsonCheckOf outputJsonSchema ownMessage promiseJsonSchema reachesOutside resolveReferences synchronous
  toMilliseconds validate visitOf mayHaveId whenDescribed withoutCredentials
  defaultContract edit encodeRecord fakeClock fakeModel hasMeaningfulChange journalErrors memoryJournal model
  normalizeLedger openCommitments readRequest readRun readThread recordReports resolveNodeContract
  toJsonSchema toMermaid trackingTable withJsonSchema workflowsPath`;

const rows = Object.entries(BY_CODE).flatMap(([code, table]) =>
  Object.entries(table).map(([place, [meant, attempt]]) => ({ place, code, meant, attempt })),
);

test.each(rows)("$place refuses a misspelt $meant, and suggests it", async ({ code, meant, attempt }) => {
  const misspelt = meant + meant.at(-1);
  await expect(async () => attempt({ [misspelt]: true })).rejects.toMatchObject({
    code,
    message: expect.stringMatching(`"${misspelt}".*"${meant}"`),
  });
});

test.each(Object.entries(REFUSE_ALL))("%s refuses any option", async (_, attempt) => {
  await expect(async () => attempt({ concurrency: 1 })).rejects.toThrow(/unknown \w+ "concurrency"/);
});

test("no public function is missing from this file", () => {
  const page = readFileSync(new URL("../exports.md", import.meta.url), "utf8");
  const functions = page.match(/^Values: .*/gm)?.flatMap((line) => line.match(/(?<=`)[a-z]\w*/g) ?? []);
  const tried = [...rows.map(({ place }) => place.split(":")[0]), ...Object.keys(REFUSE_ALL)];
  const covered = new Set([...tried, ...TAKE_NONE.split(/\s+/)]);
  expect(functions).toContain("execute");
  expect(functions?.filter((name) => !covered.has(name))).toEqual([]);
});
