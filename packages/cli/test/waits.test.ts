import { expect, test } from "vitest";
import { project, UNSAFE } from "./project.ts";

const { cli, json, shell, save } = project();
const start = (runId: string) => cli("run", "parcel.ts", `--run-id=${runId}`, `--db=${runId}.db`);

test("run, show and runs say what a run waits for, and the printed commands carry it on", () => {
  const started = start("a");
  expect(started.status).toBe(3);
  for (const { stdout } of [started, cli("show", "a", "--db=a.db"), cli("runs", "--waiting", "--db=a.db")]) {
    expect(stdout).toContain("Timer of first/late, due 2999-01-01T00:00:00Z");
    expect(stdout).toContain("Topic signed, awaited by first/signed");
    expect(stdout).toContain("send a signed VALUE --db a.db");
  }
  expect(json("runs", "--waiting", "--db=a.db")).toMatchObject({
    waiting: [],
    pending: [{ runId: "a", topic: "signed" }, { topic: "lost" }, { kind: "timer", dueAt: "2999-01-01T00:00:00.000Z" }],
  });

  const { commands } = json("show", "a", "--db=a.db");
  const send = `${commands[0].replace("VALUE", "42")} --id evt_1`;
  expect(shell(send).status).toBe(0);
  expect(json("show", "a", "--db=a.db").status).toBe("suspended");
  expect(JSON.parse(shell(`${commands.at(-1)} --json`).stdout)).toMatchObject({ output: { code: "42" } });
  expect(shell(send).status).toBe(0);
  expect(json("send", "a", "signed", "43", "--db=a.db")).toMatchObject({ exit: 2, error: { code: "run_ended" } });
});

test("a payload comes from a file as people save it, and show lists the message and what was undone", () => {
  start("b");
  const file = save("lost.yaml", '\uFEFF\r\nat: "depot \\e[2J"\r\n');
  expect(json("send", "b", "lost", "--payload-file", file, "--db=b.db").exit).toBe(0);
  expect(cli("resume", "b", "--db=b.db").stdout).toContain("Undone: book");
  const { stdout } = cli("show", "b", "--db=b.db");
  expect(stdout).toMatch(/Undone +book\n.*first\/lost received \{ at: 'depot .*began to undo.*book\/undo: done/s);
  expect(stdout).not.toMatch(UNSAFE);
});

test("a wrong run, topic or payload is refused, and the run still waits", () => {
  start("c");
  const refusals = [
    ["x", "signed", "1"],
    ["c", "singed", "1"],
    ["c", "lost", "{at"],
    ["c", "lost"],
    ["c", "lost", "{}", "--payload-file=-"],
  ];
  expect(refusals.map((args) => json("send", ...args, "--db=c.db").error.code)).toEqual([
    "run_not_found",
    "topic_unknown",
    "payload_invalid",
    "payload_invalid",
    "usage_invalid",
  ]);
  expect(json("resume", "c", "--db=c.db").exit).toBe(3);
});
