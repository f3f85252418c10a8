// The project that `pactgraph init --template chat` writes. It is tested here, since the desk has what it installs.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";

const inRoot = (path: string) => join(import.meta.dirname, "../../..", path);

test("the chat template compiles, and its plain useChat page outlasts a reload in mid-reply", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "pactgraph-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  symlinkSync(join(import.meta.dirname, "../node_modules"), join(cwd, "node_modules"));
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  const init = [inRoot("packages/cli/dist/main.js"), "init", "--template", "chat", "--json"];
  const { files, commands } = JSON.parse(execFileSync(process.execPath, init, { cwd, encoding: "utf8" }));
  expect(commands.at(-1)).toBe("npx jiti server.ts");
  const flags = "--strict --noEmit --skipLibCheck --module nodenext --jsx react-jsx --allowImportingTsExtensions";
  const types = ["--types", "node", "--typeRoots", inRoot("node_modules/@types")];
  const sources = files.filter((file: string) => /\.tsx?$/.test(file));
  execFileSync(inRoot("node_modules/.bin/tsc"), [...flags.split(" "), ...types, ...sources], { cwd, stdio: "inherit" });

  // The model is made to wait, after its first word, for a line from this test.
  const source = readFileSync(join(cwd, "assistant.ts"), "utf8");
  const waits =
    '{ yield { type: "text", text }; if (text === "I") await new Promise((go) => process.stdin.once("data", go)); }';
  writeFileSync(join(cwd, "assistant.ts"), source.replace('yield { type: "text", text };', waits));
  const env = { ...process.env, PORT: "0" };
  const server = spawn(process.execPath, [inRoot("node_modules/jiti/lib/jiti-cli.mjs"), "server.ts"], { cwd, env });
  server.stderr.pipe(process.stderr);
  onTestFinished(async () => void (await Promise.all([once(server, "exit"), server.kill("SIGKILL")])));
  const browser = await chromium.launch({ executablePath: process.env.PACTGRAPH_TEST_CHROMIUM as string });
  onTestFinished(() => browser.close());

  const page = await browser.newPage();
  await page.goto(String((await once(server.stdout, "data"))[0]).trim());
  const log = () => expect.poll(() => page.locator("p").allInnerTexts());
  await page.getByLabel("Message").fill("Hello");
  await page.keyboard.press("Enter");
  await log().toEqual(["user: Hello", "assistant: I"]);
  await Promise.all([page.waitForResponse(/\/stream$/), page.reload()]);
  server.stdin.write("\n");
  await log().toEqual(["user: Hello", "assistant: I am a fake model. You said: Hello"]);
});
