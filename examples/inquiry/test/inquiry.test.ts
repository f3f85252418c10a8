import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { spawn as spawnInTerminal } from "@lydell/node-pty";
import { anthropicServer } from "@pactgraph/ai/anthropic-server";
import { googleServer } from "@pactgraph/ai/google-server";
import { openaiServer } from "@pactgraph/ai/openai-server";
import { responsesServer } from "@pactgraph/ai/responses-server";
import { type Capability, createRegistry, execute, type Model } from "pactgraph";
import { fakeModel } from "pactgraph/testing";
import { expect, onTestFinished, test } from "vitest";
import { fakePlanner } from "../src/fake-planner.ts";
import { inquiry } from "../src/inquiry.ts";
import { parseOptions } from "../src/options.ts";
import { WORKSHOP } from "../src/plan.ts";

const COMMAND = ["../../../node_modules/jiti/lib/jiti-cli.mjs", "../src/main.ts"].map((path) =>
  resolve(import.meta.dirname, path),
);

const valuesOf = ({ nodes }: typeof WORKSHOP) =>
  Object.fromEntries(nodes.slice(1).map(({ id, status, value }) => [id, value ?? status]));

async function interview(answers: string[], cap = 8, planner: Capability<Model> = fakePlanner()) {
  const asked: string[] = [];
  const run = await execute(
    inquiry(cap),
    { plan: WORKSHOP },
    {
      registry: createRegistry([planner]),
      onQuestion: ({ prompt }) => ({ value: answers[asked.push(prompt) - 1] ?? null }),
    },
  );
  if (run.status !== "completed") throw new Error(JSON.stringify(run));
  return { asked, outcome: run.outcome, values: valuesOf(run.output.plan) };
}

async function command(...args: string[]) {
  const child = spawn(process.execPath, [...COMMAND, ...args]);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status, stderr, values: valuesOf(JSON.parse(stdout)) };
}

test("the fake records what the person says", async () => {
  const { outcome, values } = await interview(["We are 12", "会議室", "I don't know"]);
  expect([outcome, values]).toEqual(["settled", { guests: 12, venue: "会議室", catering: "deferred" }]);
});

test("an unknown that an answer raises is asked about next", async () => {
  const { asked, outcome } = await interview(["1,200", "Loudspeakers", "On the roof"]);
  expect(asked[1]).toBe("How will 1200 people hear the speaker?");
  expect([asked[3], outcome]).toEqual(["Where will you go if it rains?", "left"]);
});

test("answers that settle nothing are asked for again, up to the cap", async () => {
  expect(await interview(["", "many", "10 or 20", "12"], 3)).toMatchObject({
    asked: Array(3).fill("How many people will come?"),
    outcome: "capped",
    values: { guests: "open" },
  });
});

test.each([1, 2])("a model that only promises changes gets two tries at each of %i answers", async (cap) => {
  const planner = fakeModel("planner", () => '{ "structuralActionRequired": true }');
  expect(await interview(["12", "12"], cap, planner)).toMatchObject({ outcome: "capped", values: { guests: "open" } });
  expect(planner.calls).toHaveLength(2 * cap);
});

test.each([["--max-questions", "0"], ["--max-questions", "x"], ["--model", "m"], ["--nope"]])(
  "%s %s is refused",
  (...args) => {
    expect(() => parseOptions(args)).toThrow(/--(max-questions|base-url|nope)/);
  },
);

test("with no terminal it uses sample answers and a fake model, and says so", async () => {
  const { status, stderr, values } = await command();
  expect(stderr).toMatch(/is a fake.*\n.*sample answers/);
  expect(stderr).toMatch(/proposal: unchanged.*proposal: applied.*No unknown is open/s);
  expect(values).toMatchObject({ guests: 40, sound: "A rented microphone", catering: "deferred" });
  expect(status).toBe(0);
});

test("a server's model hears why it was rejected, and a failure keeps the plan so far", async () => {
  const updatedNodes = [{ nodeId: "guests", previousStatus: "open", newStatus: "resolved", newValue: 7 }];
  const server = await openaiServer([
    { text: JSON.stringify({ structuralActionRequired: "true", updatedNodes }) },
    { text: JSON.stringify({ structuralActionRequired: true, updatedNodes, selectedQuestion: "catering" }) },
    { status: 401 },
  ]);
  onTestFinished(server.close);
  const { status, stderr, values } = await command("--base-url", server.baseURL, "--model", "small");
  expect(stderr).toMatch(/The model is small.*rejected.*applied\s+What will there be to eat.*model_http_error/s);
  expect([status, values.guests]).toEqual([1, 7]);
  const [first, second] = server.requests.map(({ body }) => body);
  expect(first?.response_format).toMatchObject({ json_schema: { schema: { required: ["structuralActionRequired"] } } });
  expect(second?.messages.at(-1)?.content).toContain("must be a real boolean");
});

test.each([
  ["anthropic", anthropicServer],
  ["openai", responsesServer],
  ["google", googleServer],
])("--provider %s updates the plan", async (provider, start) => {
  const updatedNodes = [{ nodeId: "guests", previousStatus: "open", newStatus: "resolved", newValue: 7 }];
  const server = await start([{ text: JSON.stringify({ structuralActionRequired: true, updatedNodes }) }]);
  onTestFinished(server.close);
  const flags = ["--provider", provider, "--model", "m", "--base-url", server.baseURL];
  const { status, values } = await command("--max-questions", "1", ...flags);
  expect(server.breaches).toEqual([]);
  expect([status, values.guests]).toEqual([0, 7]);
});

test.each([
  ["Ctrl-D", "\x04", 0, "The input ended"],
  ["Ctrl-C", "\x03", 1, "cancelled"],
])("at a terminal it asks the person, and %s keeps the answers", async (_, key, exitCode, ending) => {
  const terminal = spawnInTerminal(process.execPath, COMMAND, { cols: 200 });
  const replies = ["17\r", key];
  let screen = "";
  terminal.onData((data) => {
    screen += data;
    if (screen.endsWith("\n> ")) terminal.write(replies.shift() ?? "");
  });
  expect(await new Promise((exited) => terminal.onExit(exited))).toMatchObject({ exitCode });
  expect(screen).toContain(ending);
  expect(screen).toContain('"value": 17');
});
