import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { anthropicServer } from "@pactgraph/ai/anthropic-server";
import { googleServer } from "@pactgraph/ai/google-server";
import { openaiServer, type Reply } from "@pactgraph/ai/openai-server";
import { responsesServer } from "@pactgraph/ai/responses-server";
import Database from "better-sqlite3";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { assignmentsOf } from "../src/commitments.ts";
import { chooseModels, keyFor } from "../src/model-flags.ts";
import { parseOptions } from "../src/options.ts";
import { REPORTS } from "../src/prompts.ts";

const COMMAND = ["../../../node_modules/jiti/lib/jiti-cli.mjs", "../src/main.ts"].map((path) =>
  resolve(import.meta.dirname, path),
);
const KEY = "sk-test-Zq81xLw0pVb7";
const findings = [{ line: 1, quote: "go", replacement: "goes", reason: "agreement" }];
const ISSUES = { text: JSON.stringify({ verdict: "issues", findings }) };
const CLEAN = { text: '{"verdict":"clean"}' };

const cwd = mkdtempSync(join(tmpdir(), "critic-"));
writeFileSync(join(cwd, "a.md"), "She go home.\n");
afterAll(() => rmSync(cwd, { recursive: true }));

async function serve(...replies: Reply[]) {
  const server = await openaiServer(replies);
  onTestFinished(server.close);
  return {
    ...server,
    url: server.baseURL,
    seen: () => server.requests.map((r) => [r.body.model, r.headers.authorization]),
  };
}

async function critic(args: string[], keys: object = { MODEL_API_KEY: KEY }) {
  const child = spawn(process.execPath, [...COMMAND, ...args], { cwd, env: { ...process.env, ...keys } });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status, stdout, stderr, runId: /--resume (\S+)/.exec(stderr)?.[1] ?? "" };
}

function stored() {
  const folder = join(cwd, ".pactgraph");
  return readdirSync(folder).reduce((all, name) => all + readFileSync(join(folder, name), "latin1"), "");
}

test("a run left at the approval goes on with the same models, and stores no key", async () => {
  const { url, seen } = await serve(ISSUES, { text: "She goes home." }, CLEAN);
  const left = await critic(["--file", "a.md", "--later", "--base-url", url, "--model", "s", "--critic-model", "xl"]);
  expect(left.status).toBe(3);

  const { status, stdout, stderr } = await critic(["--resume", left.runId, "--yes"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/\n-She go home\.\n\+She goes home\.\n$/);
  expect(stderr).toContain(`The critic is xl at ${url}.`);
  expect(stderr).toContain("COMMITMENT_GAP in R1-1");
  expect(stderr).toContain("Tokens: 30 in, 15 out.");
  expect(seen()).toEqual(["xl", "s", "xl"].map((model) => [model, `Bearer ${KEY}`]));
  expect(stored()).toContain(url);
  expect(stored()).not.toContain(KEY);
});

test("a role's own server gets only its own key, and a refused run can be taken up again", async () => {
  const shared = await serve({ text: "She goes home.\n" });
  const own = await serve({ status: 401, error: `Try ${KEY}` }, ISSUES, CLEAN);
  const roles = ["--reviser-model", "s", "--critic-model", "xl", "--critic-base-url", own.url];
  const refused = await critic(["--file", "a.md", "--base-url", shared.url, ...roles]);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("model_http_error") });
  expect(refused.stderr + stored()).not.toContain(KEY);

  const resumed = await critic(["--resume", refused.runId], { MODEL_API_KEY: KEY, CRITIC_API_KEY: "own" });
  expect(resumed.status).toBe(0);
  expect(own.seen().map(([, key]) => key)).toEqual([undefined, "Bearer own", "Bearer own"]);
  expect(shared.seen()).toEqual([["s", `Bearer ${KEY}`]]);
});

describe("a thinking model", () => {
  const NO_KEYS = Object.fromEntries(
    Object.keys(process.env).flatMap((name) => (name.endsWith("_API_KEY") ? [[name, undefined]] : [])),
  );
  const reports = assignmentsOf(findings).map(({ id }) => ({ id, status: "fulfilled" }));
  const REVISED = { text: `She goes home.\n${REPORTS} ${JSON.stringify(reports)}` };

  async function serveThinking(start: typeof anthropicServer | typeof responsesServer | typeof googleServer) {
    const server = await start([ISSUES, REVISED, CLEAN].map((reply) => ({ ...reply, reasoning: "Who goes?" })));
    onTestFinished(server.close);
    return server;
  }

  // Anthropic's package asks a model that it knows for a JSON format, and any other for a call of a tool.
  test.each([
    ["anthropic", "claude-sonnet-4-5", anthropicServer, { output_config: { format: { type: "json_schema" } } }],
    ["anthropic", "unheard-of", anthropicServer, { tools: [{ name: "json" }] }],
    ["openai", "gpt-5", responsesServer, { text: { format: { type: "json_schema" } } }],
    ["google", "gemini-2.5-pro", googleServer, { generationConfig: { responseMimeType: "application/json" } }],
  ])(
    "of %s, %s, goes through an approval to its diff, with no key on loopback",
    async (provider, model, start, asked) => {
      const { baseURL, requests, breaches } = await serveThinking(start);
      const flags = ["--provider", provider, "--model", model, "--base-url", baseURL];
      const { status, stdout, stderr } = await critic(["--file", "a.md", ...flags], NO_KEYS);
      expect(breaches).toEqual([]);
      expect({ status, stdout }).toEqual({
        status: 0,
        stdout: "--- a/a.md\n+++ b/a.md\n@@ -1,1 +1,1 @@\n-She go home.\n+She goes home.\n",
      });
      expect(stderr).toMatch(/this is approved.*clean, after 1 revision.*No advisories/s);
      expect(requests[0]?.body).toMatchObject(asked);
    },
  );

  test.each([
    ["anthropic", anthropicServer, "ANTHROPIC_API_KEY", { "x-api-key": KEY }],
    ["openai", responsesServer, "OPENAI_API_KEY", { authorization: `Bearer ${KEY}` }],
    ["google", googleServer, "GEMINI_API_KEY", { "x-goog-api-key": KEY }],
  ])("of %s is resumed with its provider and key, which is not stored", async (provider, start, variable, headers) => {
    const { baseURL, requests } = await serveThinking(start);
    const keys = { ...NO_KEYS, [variable]: KEY };
    const left = await critic(
      ["--file", "a.md", "--later", "--provider", provider, "--model", "m", "--base-url", baseURL],
      keys,
    );
    const resumed = await critic(["--resume", left.runId, "--yes"], keys);
    expect(resumed).toMatchObject({ status: 0, stdout: expect.stringContaining("+She goes home.") });
    expect(requests).toMatchObject([{ headers }, { headers }, { headers }]);
    expect(stored()).not.toContain(KEY);
  });
});

describe("the file is the draft", () => {
  test.each([[[]], [["--drafter-model", "d"]]])(
    "so a model that would rewrite it is never asked to: %j",
    async (flags) => {
      const { url, seen } = await serve(CLEAN);
      const { status, stdout, stderr } = await critic(["--file", "a.md", "--base-url", url, "--model", "s", ...flags]);
      expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
      expect(stderr).toContain("clean, after 0 revisions");
      expect(stderr.includes("the drafter's model is not used")).toBe(flags.length > 0);
      expect(seen()).toEqual([["s", `Bearer ${KEY}`]]);
    },
  );

  test("so the critic reviews its exact text, and a denial changes nothing", async () => {
    const { url, requests } = await serve(ISSUES);
    const { status, stdout } = await critic(["--file", "a.md", "--no", "--base-url", url, "--model", "s"]);
    expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
    expect(requests.map(({ body }) => body.messages.at(-1)?.content)).toEqual(["She go home.\n"]);
    expect(requests[0]?.body.response_format).toMatchObject({ json_schema: { strict: false } });
  });
});

// Release ac4734d stored three runs on "She go home.\n\nEat a apple.\n". In two, a language model plays every role.
describe("a stored run", () => {
  const [STAND_INS, LAST_LINE_DROPPED, DRAFTER_FAILED] = [1, 2, 3];

  /** Resumes one in a copy of the fixture, with its server's address changed to that of this test's. */
  async function goOn(serial: number, answer: string, ...replies: Reply[]) {
    const { url } = await serve(...replies);
    const file = join(cwd, `${serial}${answer}.db`);
    copyFileSync(join(import.meta.dirname, "fixtures/format-1.db"), file);
    const db = new Database(file);
    const { id, labels } = db.prepare("SELECT * FROM runs WHERE serial = ?").get(serial) as Record<
      "id" | "labels",
      string
    >;
    db.prepare("UPDATE runs SET labels = ? WHERE id = ?").run(labels.replaceAll(/http:[\d/.:]+v1/g, url), id);
    db.close();
    return critic(["--db", file, "--resume", id, answer]);
  }

  test("with stand-ins goes on to its diff", async () => {
    expect(await goOn(STAND_INS, "--yes")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("+Eat an apple."),
    });
  });

  test("whose drafter failed goes on with the file as its draft", async () => {
    const { status, stdout } = await goOn(
      DRAFTER_FAILED,
      "--yes",
      ISSUES,
      { text: "She goes home.\n\nEat a apple.\n" },
      CLEAN,
    );
    expect(status).toBe(0);
    expect(stdout).toContain("-She go home.\n+She goes home.\n \n Eat a apple.\n");
  });

  test("whose drafter lost a line prints no diff if it is denied", async () => {
    expect(await goOn(LAST_LINE_DROPPED, "--no")).toMatchObject({ status: 0, stdout: "" });
  });

  test("whose drafter lost a line warns of that with its diff", async () => {
    const { status, stdout, stderr } = await goOn(LAST_LINE_DROPPED, "--yes", { text: "She goes home." }, CLEAN);
    expect(status).toBe(0);
    expect(stdout).toContain("+She goes home.");
    expect(stderr).toContain("check the diff for changes of its own");
  });
});

describe("a role's key", () => {
  /** Only reads flags and variables, and connects to nothing. */
  function keyWith(flags: Record<string, string>, environment: Record<string, string>) {
    const choices = Object.entries(chooseModels(["critic"], { model: "m", ...flags }));
    return choices.map(([role, choice]) => keyFor(role, choice, environment)).join();
  }

  test.each([
    ["anthropic", "ANTHROPIC_API_KEY"],
    ["openai", "OPENAI_API_KEY"],
    ["google", "GOOGLE_GENERATIVE_AI_API_KEY"],
  ])("for %s is in %s, and its maker is never sent another server's", (provider, variable) => {
    expect(keyWith({ provider }, { [variable]: "usual" })).toBe("usual");
    expect(keyWith({ provider }, { [variable]: "usual", CRITIC_API_KEY: "own" })).toBe("own");
    expect(() => keyWith({ provider }, { [variable]: "" })).toThrow(`Set ${variable}.`);
    expect(() => keyWith({ provider }, { MODEL_API_KEY: "other" })).toThrow(`Set ${variable}.`);
  });

  test("at --base-url may be MODEL_API_KEY, and at a server of its own must be its own", () => {
    const [provider, url] = ["anthropic", "https://proxy.example/v1"];
    expect(keyWith({ provider, "base-url": url }, { MODEL_API_KEY: "shared" })).toBe("shared");
    expect(() => keyWith({ provider, "critic-base-url": url }, { ANTHROPIC_API_KEY: "usual" })).toThrow(
      "Set CRITIC_API_KEY.",
    );
  });

  test("is not needed by an OpenAI-compatible server, which is never sent OpenAI's", () => {
    expect(keyWith({ "base-url": "https://proxy.example/v1" }, { OPENAI_API_KEY: "usual" })).toBe("");
  });
});

test.each([
  [
    "--provider antropic --model m",
    'no provider named "antropic". Choose from: anthropic, openai, google, openai-compatible.',
  ],
  ["--provider=", "--provider is empty"],
  ["--provider google", "--provider needs a model"],
  ["--provider openai-compatible --model m", "Give --base-url"],
  ["--resume r --provider openai", "keeps the models"],
  ["--model m", "Give --base-url"],
  ["--model=", "--model is empty"],
  ["--base-url http://localhost/v1", "Give --model"],
  ["--critic-base-url http://localhost/v1", "Give --critic-model"],
  ["--model m --base-url localhost:11434", "http or https"],
  ["--model m --base-url http://me:secret@localhost/v1", "MODEL_API_KEY"],
  ["--resume r --critic-model m", "keeps the models"],
])("%s is refused", (args, remedy) => {
  expect(() => parseOptions(args.split(" "))).toThrow(remedy);
});
