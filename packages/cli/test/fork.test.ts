import { expect, test } from "vitest";
import { project } from "./project.ts";

const { cli, json, save, read } = project();
const paid = (runId: string) => read(`${runId}.log`);

/** Forks a run that waits for its approval, and gives the command that approves the copy. */
function copyOf(runId: string, ...flags: string[]) {
  cli("run", "approved.ts", "--run-id", runId, "--input", JSON.stringify({ ledger: save(`${runId}.log`, "") }));
  const copy = json("fork", runId, "--step", "0", "--run-id", `${runId}-copy`, ...flags);
  return ["answer", copy.runId, copy.waiting[0].id, "yes"];
}

test("a copy holds its effect back until it is told to run it", () => {
  const { status, stdout } = cli(...copyOf("held"));
  expect([status, paid("held")]).toEqual([3, ""]);
  const [, id = ""] = /Held back (\S+): this run is a copy, and has not started pay/.exec(stdout) ?? [];
  expect(json("resolve", "held-copy", id, "retry").status).toBe("completed");
  expect(paid("held")).toBe("paid ");
});

test("a live copy runs its effect", () => {
  expect(json(...copyOf("live", "--live")).status).toBe("completed");
  expect(paid("live")).toBe("paid ");
});

test("a copy has the labels that it is given, and its module", () => {
  copyOf("labelled", "--label", "customer=ann", "--label", "trial=1");
  json("fork", "labelled-copy", "--step", "0", "--run-id", "bare");
  const labelsOf = (runId: string) => json("show", runId).labels;
  expect(labelsOf("labelled-copy")).toEqual({ module: "approved.ts", customer: "ann", trial: "1" });
  expect(labelsOf("bare")).toEqual({ module: "approved.ts" });
});
