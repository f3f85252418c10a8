import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "./project.ts";

const { cwd, cli, json, shell, read, save } = project();

test("a new project goes from init to a pruned run by the commands that are printed", () => {
  const [check, run] = json("init", "my app").commands;
  expect(shell(check).stdout).toMatch(/approve +human +draft, findings +approved +human +single-shot/);
  expect(json("runs").runs).toEqual([]);
  expect(json("show", "first")).toMatchObject({ exit: 2, error: { code: "run_not_found" } });
  expect(existsSync(join(cwd, ".pactgraph"))).toBe(false);

  const suspended = shell(`${run} --run-id first`);
  expect(suspended.status).toBe(3);
  expect(suspended.stderr).toContain("✓ critique → flawed");
  const [{ commands, id }] = json("runs", "--waiting").waiting;
  expect(suspended.stdout).toContain(commands[0]);
  expect(json("answer", "first", id, "maybe")).toMatchObject({ exit: 2, error: { code: "answer_invalid" } });
  expect(shell(`${commands[0]} --by reviewer`)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("approved: true"),
  });
  expect(cli("show", "first").stdout).toContain("approve answered true by reviewer");
  expect(json("show", "first", "--step", "1").state.draft).toMatchObject({ origin: "llm", writer: "write" });

  const fork = json("fork", "first", "--step", "1", "--edits", '{"draft":"Plain."}', "--run-id", "second");
  expect(fork).toMatchObject({ exit: 0, output: { draft: "Plain.", findings: [] } });
  const page = json("runs", "--limit", "1", "--status", "completed");
  expect(page.runs).toMatchObject([{ runId: "second", labels: { module: "my app/critic.ts" } }]);
  expect(json("runs", "--cursor", page.next).runs).toMatchObject([{ runId: "first" }]);
  expect(json("prune", "--older-than", "1d").pruned).toEqual([]);
  expect(cli("delete", "second").status).toBe(0);
  expect(json("prune", "--older-than", "0s").pruned).toEqual(["first"]);
});

test("init writes nothing where one of its files exists", () => {
  save("input.yaml", "mine");
  expect(cli("init").status).toBe(2);
  expect([read("input.yaml"), existsSync(join(cwd, "critic.ts"))]).toEqual(["mine", false]);
});

test("a killed effect waits for its resolution, and is not repeated", () => {
  expect(cli("run", "effect.ts", "--input", '{"mode":"kill"}', "--run-id", "k").signal).toBe("SIGKILL");
  const { exit, waiting, commands } = json("resume", "k", "--take-over");
  expect({ exit, waiting }).toMatchObject({ exit: 3, waiting: [{ kind: "in-doubt", node: "pay" }] });
  expect(shell(`${commands[0]} --writes '{"receipt":"r1"}'`).stdout).toContain("receipt: r1");
  expect(read("effects.log")).toBe("kill\n");
});

test("a changed graph is refused until it is migrated", () => {
  const { waiting } = json("run", "ask.ts", "--input", '{"text":"?"}', "--run-id", "m");
  save(
    "ask.ts",
    read("ask.ts")
      .replace("{ ask }", "{ poll: ask }")
      .replace('start: "ask"', 'start: "poll"')
      .replace('{ ask: "done" }', '{ poll: "done" }'),
  );
  expect(json("resume", "m").error).toMatchObject({
    code: "graph_changed",
    message: expect.stringContaining("--migrate"),
  });
  expect(json("answer", "m", waiting[0].id, "42", "--rename-node", "ask=poll").output).toEqual({ word: "42" });
});

test("a JavaScript module is drawn", () => {
  expect(cli("draw", save("plain.mjs", read("ask.ts"))).stdout).toMatch(/^flowchart TD\n/);
});

const refunding = project();
test("a doubt shows the call that was made, with the key that the tool got", () => {
  const { cli, json, read } = refunding;
  cli("run", "refund.ts", "--input", '{"to":"ann\\u001b[2J"}', "--run-id", "k");
  const { stdout } = cli("resume", "k", "--take-over");
  const idempotencyKey = read("effects.log");
  expect(stdout).toContain(
    `Call of tool:bank\n    Idempotency key: ${idempotencyKey}\n    Arguments: { to: 'ann\\x1B[2J' }`,
  );
  expect(json("show", "k").waiting).toMatchObject([{ calls: [{ capability: "tool:bank", idempotencyKey }] }]);
});
