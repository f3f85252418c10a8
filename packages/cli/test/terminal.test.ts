import { once } from "node:events";
import { expect, test } from "vitest";
import { project } from "./project.ts";

const { atTerminal, json, save, start } = project();
const ASK = ["run", "ask.ts", "--input", '{"text":"Which word?"}'];
const CUE = "leave it for later: ";

test("a question is asked in place, and again after an invalid answer", async () => {
  const { exit, screen } = await atTerminal(ASK, [
    [CUE, "bad\r"],
    [CUE, "good\r"],
  ]);
  expect(screen).toMatch(/│ Which word\?.*not that word.*word: good/s);
  expect(exit).toBe(0);
});

test.each([
  ["Enter", "\r", 3, "suspended"],
  ["Ctrl-D", "\x04", 3, "suspended"],
  ["Ctrl-C", "\x03", 1, "cancelled"],
])("%s leaves the question open", async (runId, keys, code, status) => {
  const { exit } = await atTerminal([...ASK, "--run-id", runId], [[CUE, keys]]);
  expect(exit).toBe(code);
  expect(json("show", runId)).toMatchObject({ status, waiting: [{ prompt: "Which word?" }] });
});

const again = (keys: string) => Array<string>(50).fill(keys);

test.each([
  ["a line typed ahead", "ebb\rebb\r"],
  ["half a line typed ahead", "ebb\reb"],
  ["an answer typed again and again", again("ebb\r")],
  ["a held Enter", ["ebb", ...again("\r")]],
])("%s does not answer the next question", async (_, keys) => {
  const { screen } = await atTerminal(
    ["run", "twice.ts"],
    [
      [CUE, keys],
      [CUE, "flow\r"],
    ],
  );
  expect(screen).toMatch(/was ignored.*The second word\?.*first: ebb\s+second: flow/s);
});

test("what is typed while a module loads does not answer its first question", async () => {
  const module = save("noisy.ts", 'console.log("loading"); export { default } from "./ask.ts";');
  const { screen } = await atTerminal(ASK.with(1, module), [
    ["loading", "early\r"],
    [CUE, "good\r"],
  ]);
  expect(screen).toContain("word: good");
});

test("Ctrl-C cancels the run while a held key keeps its question back", async () => {
  const { exit } = await atTerminal(["run", "twice.ts", "--run-id", "held"], [[CUE, ["ebb", ...again("\r"), "\x03"]]]);
  expect([exit, json("show", "held").status]).toEqual([1, "cancelled"]);
});

test("Ctrl-C cancels a running node", async () => {
  const args = ["run", "effect.ts", "--input", '{"mode":"wait"}', "--run-id", "c"];
  expect((await atTerminal(args, [["paying", "\x03"]])).exit).toBe(1);
  expect(json("show", "c")).toMatchObject({ status: "cancelled", waiting: [{ kind: "in-doubt" }] });
});

test("Ctrl-C stops a module that never finishes loading", async () => {
  const child = start("check", save("hang.js", 'console.log("hi"); await new Promise((r) => setTimeout(r, 1e6));'));
  await once(child.stderr, "data");
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([1, null]);
});
