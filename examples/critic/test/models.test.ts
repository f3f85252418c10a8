import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { openaiServer, type Reply } from "@pactgraph/ai/openai-server";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { parseOptions } from "../src/options.ts";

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
  return { url: server.baseURL, seen: () => server.requests.map((r) => [r.body.model, r.headers.authorization]) };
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
  const { url, seen } = await serve({ text: "She go home." }, ISSUES, { text: "She goes home." }, CLEAN);
  const left = await critic(["--file", "a.md", "--later", "--base-url", url, "--model", "s", "--critic-model", "xl"]);
  expect(left.status).toBe(3);

  const { status, stdout, stderr } = await critic(["--resume", left.runId, "--yes"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/\n-She go home\.\n\+She goes home\.\n$/);
  expect(stderr).toContain(`The critic is xl at ${url}.`);
  expect(stderr).toContain("COMMITMENT_GAP in R1-1");
  expect(stderr).toContain("Tokens: 40 in, 20 out.");
  expect(seen()).toEqual(["s", "xl", "s", "xl"].map((model) => [model, `Bearer ${KEY}`]));
  expect(stored()).toContain(url);
  expect(stored()).not.toContain(KEY);
});

test("a role's own server gets only its own key, and a refused run can be taken up again", async () => {
  const shared = await serve({ text: "She goes home.\n" });
  const own = await serve({ status: 401, error: `Try ${KEY}` }, ISSUES, CLEAN);
  const roles = ["--reviser-model", "s", "--critic-model", "xl", "--critic-base-url", own.url];
  const refused = await critic(["--file", "a.md", "--base-url", shared.url, ...roles]);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining("model_http_error") });
  expect(refused.stderr).toContain("The drafter is a rule-based stand-in.");
  expect(refused.stderr + stored()).not.toContain(KEY);

  const resumed = await critic(["--resume", refused.runId], { MODEL_API_KEY: KEY, CRITIC_API_KEY: "own" });
  expect(resumed.status).toBe(0);
  expect(own.seen().map(([, key]) => key)).toEqual([undefined, "Bearer own", "Bearer own"]);
  expect(shared.seen()).toEqual([["s", `Bearer ${KEY}`]]);
});

test.each([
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
