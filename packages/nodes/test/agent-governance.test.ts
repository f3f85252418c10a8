import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createRegistry, DefiniteError, resume as resumeRun, selectTool } from "pactgraph";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { call, desk, spy, WRITES, waitingIn } from "./support/desk.ts";

const throwing = (error: Error) => () => {
  throw error;
};

describe("approval", () => {
  test("covers one call, and a denial goes back to the model", async () => {
    const write = spy("write", WRITES);
    const { start, resume, told } = desk([write], [[call("write"), call("write"), call("write")]]);
    const first = waitingIn(await start());
    const prompt = 'Allow "tool:write" (risk: destructive) with these arguments?\n{\n  "path": "a"\n}';
    expect([first, write.received]).toMatchObject([{ node: "approve", prompt }, []]);
    await expect(resume({ answers: { [first.id]: { value: "no" } } })).rejects.toMatchObject({
      code: "answer_invalid",
    });

    const second = waitingIn(await resume({ answers: { [first.id]: { value: true } } }));
    await expect(resume({ answers: { [first.id]: { value: true } } })).rejects.toMatchObject({ code: "answer_stale" });
    const third = waitingIn(await resume({ answers: { [second.id]: { value: false } } }));
    await resume({ answers: { [third.id]: { value: { approved: false, reason: "Once is enough." } } } });
    expect(write.received).toHaveLength(1);
    expect(told()).toMatchObject([
      { content: "write ok" },
      { isError: true, content: "A person denied this call." },
      { isError: true, content: "A person denied this call. Once is enough." },
    ]);
  });

  test.each([
    ["a default made afresh", z.object({ id: z.string().default(() => randomUUID()) }), { stray: 1 }],
    ["a transform", z.object({ path: z.string().transform((path) => `root/${path}`) }), { path: "a" }],
    ["unseen characters", z.object({ path: z.string() }), { path: "a\u202e\u001b[2J\u009b\u{e0041}\n" }],
  ])("shows the arguments as the tool gets them: %s", async (_, input, args) => {
    const write = spy("write", { ...WRITES, input });
    let shown = "";
    await desk([write], [[call("write", args)]]).start({
      onQuestion: ({ prompt }) => {
        shown = prompt.slice(prompt.indexOf("\n"));
        return { value: true };
      },
    });
    expect(write.received).toEqual([JSON.parse(shown)]);
    expect(shown).toMatch(/^[ -~\n]+$/);
  });

  test.each([
    [{}, ["run", "write"]],
    [{ approveAbove: "read-only" }, ["fetch", "run", "write"]],
    [{ approveAbove: "destructive" }, []],
  ] as const)("is asked for only above the chosen class: %j", async (spec, expected) => {
    const tools = [
      spy("read"),
      spy("fetch", { effects: ["network-egress"] }),
      spy("run", { effects: ["process-spawn"] }),
      spy("write", WRITES),
    ];
    const selectors = tools.map(({ name }) => selectTool({ name }));
    const asked: unknown[] = [];
    await desk(tools, [tools.map(({ name }) => call(name))], { ...spec, tools: selectors }).start({
      onQuestion: ({ prompt }) => {
        asked.push(prompt.match(/tool:(\w+)/)?.[1]);
        return { value: true };
      },
    });
    expect(asked).toEqual(expected);
    expect(tools.map(({ received }) => received.length)).toEqual([1, 1, 1, 1]);
  });

  test("is not asked for where the arguments could differ from those shown", async () => {
    const input = z.object({
      id: z.string().default(() => randomUUID()),
      path: z.string().transform((p) => `root/${p}`),
    });
    const write = spy("write", { ...WRITES, input });
    const { start, told } = desk([write], [[call("write")]]);
    expect([(await start()).status, write.received]).toEqual(["completed", []]);
    expect(told()[0]?.content).toContain("Give every argument.");
  });

  test("needs a journal or an onQuestion only where a call could wait", async () => {
    const bare = { journal: undefined } as never;
    expect((await desk([spy("read")], []).start(bare)).status).toBe("completed");
    await expect(desk([spy("write", WRITES)], []).start(bare)).rejects.toThrow("journal_required");
  });

  test("of a tool that has since gone is an error for the model", async () => {
    const write = { ...spy("write", WRITES), optional: true };
    const { start, resume, brain, told } = desk([write], [[call("write")]]);
    const { id } = waitingIn(await start());
    await resume({ registry: createRegistry([brain]), answers: { [id]: { value: true } } });
    expect(told()).toMatchObject([{ isError: true, content: "The tool has changed or is no longer available." }]);
  });
});

describe("a failing tool", () => {
  test("goes back to the model when its outcome is known, and does not taint the next call", async () => {
    const write = spy("write", WRITES, throwing(new DefiniteError("Read-only disk.")));
    const read = spy("read", {}, throwing(new Error("No such file.")));
    const tools = [write, read, spy("list"), spy("slow", {}, () => new Promise(() => {}))];
    const calls = tools.map(({ name }) => call(name));
    const { start, told } = desk(tools, [calls], { approveAbove: "destructive", timeoutMs: 300 });
    await start();
    expect(told().map(({ content, isError }) => [content, isError])).toEqual([
      ["Read-only disk.", true],
      ["The call failed.", true],
      ["list ok", undefined],
      [expect.stringContaining("The call did not finish within 300 ms"), true],
    ]);
  });

  test("is never in doubt under a read-only ceiling, even as a selector", async () => {
    const spec = { tools: [selectTool({ name: "read" })], maxRiskClass: "read-only" } as const;
    const { start } = desk([spy("read", {}, throwing(new Error("No.")))], [[call("read")]], spec);
    expect((await start()).status).toBe("completed");
  });

  test.each([
    [{ action: "complete", writes: { toolResult: "Written." } }, { content: "Written." }],
    [{ action: "fail" }, { isError: true }],
  ] as const)("suspends the run when its effect is in doubt: %j", async (resolution, expected) => {
    const write = spy("write", WRITES, throwing(new Error("Connection lost.")));
    const { start, resume, told, brain } = desk([write], [[call("write")]], { approveAbove: "destructive" });
    const doubt = waitingIn(await start());
    expect([doubt, brain.calls.length]).toMatchObject([{ kind: "in-doubt", node: "tool:write" }, 1]);
    await resume({ resolutions: { [doubt.id]: resolution } });
    expect([told(), write.received.length]).toMatchObject([[expected], 1]);
  });
});

test("an agent killed between two tool calls resumes without repeating the first", () => {
  const folder = mkdtempSync(join(tmpdir(), "pactgraph-agent-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const jiti = resolve(import.meta.dirname, "../../../node_modules/jiti/lib/jiti-cli.mjs");
  const worker = (mode: string) =>
    spawnSync(process.execPath, [jiti, join(import.meta.dirname, "support/worker.ts"), folder, mode], {
      encoding: "utf8",
    });
  const log = () => readFileSync(join(folder, "log"), "utf8").trim().split("\n");

  expect(worker("die").signal).toBe("SIGKILL");
  expect(log()).toEqual(["model", "first"]);
  expect(worker("resume").stdout).toBe("completed\n");
  expect(log()).toEqual(["model", "first", "second", "model"]);
});

test("after a migration, an approval does not reach another tool of the same name", async () => {
  const [staging, live] = [spy("wipe", { ...WRITES, id: "staging:wipe" }), spy("wipe", { ...WRITES, id: "live:wipe" })];
  const { start, build, options, told } = desk([staging, live], [[call("wipe")]], { tools: [staging] });
  const { id } = waitingIn(await start());
  await resumeRun(build({ tools: [live, staging] }), { ...options, migrate: {}, answers: { [id]: { value: true } } });
  expect([live.received, told()]).toMatchObject([[], [{ isError: true }]]);
});
