import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json, text } from "node:stream/consumers";
import { spawn as spawnAtTerminal } from "@lydell/node-pty";
import { anthropicServer } from "@pactgraph/ai/anthropic-server";
import { googleServer } from "@pactgraph/ai/google-server";
import { responsesServer } from "@pactgraph/ai/responses-server";
import { afterAll, expect, onTestFinished, test } from "vitest";

const COMMAND = ["../../../node_modules/jiti/lib/jiti-cli.mjs", "../src/main.ts"].map((path) =>
  join(import.meta.dirname, path),
);
const root = mkdtempSync(join(tmpdir(), "file-agent-test-"));
afterAll(() => rmSync(root, { recursive: true }));

const GARDEN = { "garden.md": "Water the tomatoes at dawn.\nUse rain.\n\nOil a hinge.\n" };
const NOTE = "# tomatoes\n\n> Water the tomatoes at dawn.\n> Use rain.\n\nFrom garden.md.\n";
const read = (...path: string[]) => readFileSync(join(...path), "utf8");

function folderOf(files: Record<string, string | Uint8Array>) {
  const folder = mkdtempSync(join(root, "notes é "));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

async function fileAgent(...args: string[]) {
  const child = spawn(process.execPath, [...COMMAND, ...args], { stdio: ["ignore", "ignore", "pipe"] });
  const [said, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  return { said, status };
}
const inFolder = (folder: string, ...args: string[]) => fileAgent("--dir", folder, "--task", "tomatoes", ...args);

test("with no arguments, a fake model writes a note in a copy of the sample", async () => {
  const { said, status } = await fileAgent();
  const copy = /Working in (.*), a copy/.exec(said)?.[1] as string;
  onTestFinished(() => rmSync(copy, { recursive: true }));
  expect([status, said]).toEqual([0, expect.stringContaining("The model is a fake")]);
  expect(read(copy, "note.md")).toContain("> Water the tomatoes every second morning");
  expect(said).toContain("Retrieved from: watering.md, harvest.md\n");
  expect(existsSync(join(import.meta.dirname, "../sample/note.md"))).toBe(false);
});

test.each([
  [[], "no terminal to ask at, so this is denied"],
  [["--no"], "Denied by --no"],
])("with no terminal and the flags %j, a user's folder is read but not changed", async (flags, notice) => {
  const folder = folderOf(GARDEN);
  const { said, status } = await inFolder(folder, ...flags);
  expect([status, said]).toEqual([0, expect.stringContaining(notice)]);
  expect(said).toContain("▸ read_text_file");
  expect(readdirSync(folder)).toEqual(["garden.md"]);
});

test("--yes writes a new note, from text however it was saved, and from nothing outside the folder", async () => {
  const folder = folderOf({
    "garden.md": `\uFEFF\r\n${GARDEN["garden.md"].replaceAll("\n", "\r\n")}`,
    "note.md": "Mine.",
    "old.txt": Buffer.from("tomatoes à gogo", "latin1"),
    "huge.txt": "tomatoes ".repeat(2 ** 17),
  });
  symlinkSync(folderOf({ "private.md": "tomatoes" }), join(folder, "link"));
  const { said } = await inFolder(folder, "--yes");
  expect([read(folder, "note.md"), read(folder, "note-2.md")]).toEqual(["Mine.", NOTE]);
  expect(said).toContain('Not searching "old.txt"');
  expect(said).toContain('Not searching "huge.txt": it is larger than 1 MiB');
});

test.each([
  ["y\r", 0, true],
  ["\r", 0, false],
  ["\x03", 1, false],
])("a terminal shows the exact arguments and takes the answer %j", async (keys, status, written) => {
  const folder = folderOf(GARDEN);
  const terminal = spawnAtTerminal(process.execPath, [...COMMAND, "--dir", folder, "--task", "tomatoes"], {});
  const exit = new Promise((resolve) => terminal.onExit(({ exitCode }) => resolve(exitCode)));
  let screen = "";
  terminal.onData((data) => {
    screen += data;
  });
  await expect.poll(() => screen, { timeout: 60_000 }).toContain("[y/N]");
  expect(screen).toContain(`"content": ${JSON.stringify(NOTE)}`);
  expect(readdirSync(folder)).toEqual(["garden.md"]);
  terminal.write(keys);
  expect([await exit, existsSync(join(folder, "note.md"))]).toEqual([status, written]);
});

test("a model on an OpenAI-compatible server gets the passages and the tools, inside the folder only", async () => {
  const folder = folderOf(GARDEN);
  const write = (index: number, path: string) => ({
    index,
    id: `call_${index}`,
    function: { name: "write_file", arguments: JSON.stringify({ path, content: "At dawn." }) },
  });
  const replies = [
    { delta: { tool_calls: [write(0, "../outside.md"), write(1, "plan.md")] }, finish_reason: "tool_calls" },
    { delta: { content: "Planned.\x1b[2J" }, finish_reason: "stop" },
  ];
  const requests: unknown[] = [];
  const server = createServer(async (request, response) => {
    const choices = [replies[requests.push(await json(request)) - 1]];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const { said, status } = await inFolder(folder, "--yes", "--base-url", url, "--model", "small");
  expect([status, said]).toEqual([0, expect.stringContaining("Planned.\\x1b[2J")]);
  expect(said).not.toContain("fake");
  expect(JSON.stringify(requests[0])).toMatch(/tomatoes at dawn.*search_text.*write_file/);
  expect(JSON.stringify(requests[1])).toContain("Access denied");
  expect([read(folder, "plan.md"), existsSync(join(root, "outside.md"))]).toEqual(["At dawn.", false]);
});

test.each([
  ["anthropic", anthropicServer],
  ["openai", responsesServer],
  ["google", googleServer],
])("a thinking model of --provider %s writes a note", async (provider, start) => {
  const folder = folderOf(GARDEN);
  const toolCalls = [{ name: "write_file", args: { path: "plan.md", content: "At dawn." } }];
  const server = await start([{ reasoning: "A note will do.", toolCalls }, { text: "Planned." }]);
  onTestFinished(server.close);
  const flags = ["--provider", provider, "--model", "m", "--base-url", server.baseURL];
  const { said, status } = await inFolder(folder, "--yes", ...flags);
  expect(server.breaches).toEqual([]);
  expect([status, said]).toEqual([0, expect.stringContaining("Planned.")]);
  expect(read(folder, "plan.md")).toBe("At dawn.");
});

test.each([
  [["--dir", join(root, "absent")], "Cannot open the folder"],
  [["--yes", "--no"], "not both"],
  [["--model", "small"], "Give --base-url"],
  [["--provider", "gemini"], 'no provider named "gemini"'],
])("a bad command is explained: case %#", async (args, cause) => {
  expect(await fileAgent(...args)).toEqual({ status: 2, said: expect.stringContaining(cause) });
});
