import { expect, test } from "vitest";
import { project } from "./project.ts";

function inDoubt() {
  const { cli, json, read } = project();
  const interrupt = () => {
    cli("run", "effect.ts", "--input", '{"mode":"kill"}', "--run-id", "k");
    return json("resume", "k", "--take-over").waiting[0].id;
  };
  return { cli, json, read, interrupt };
}

const retried = inDoubt();
test("resolve retry runs the effect once more, and does not settle the next doubt", () => {
  const { cli, json, read, interrupt } = retried;
  const id = interrupt();
  expect(cli("resolve", "k", id, "retry").signal).toBe("SIGKILL");
  expect(json("resume", "k", "--take-over")).toMatchObject({ exit: 3, waiting: [{ kind: "in-doubt" }] });
  expect(json("resolve", "k", id, "retry")).toMatchObject({ exit: 2, error: { code: "answer_stale" } });
  expect(read("effects.log")).toBe("kill\nkill\n");
});

const abandoned = inDoubt();
test("resolve fail ends the run without the effect, and takes no writes", () => {
  const { json, read, interrupt } = abandoned;
  const id = interrupt();
  expect(json("resolve", "k", id, "fail", "--writes", "{}").error.code).toBe("usage_invalid");
  expect(json("resolve", "k", id, "fail")).toMatchObject({ exit: 1, status: "failed" });
  expect(read("effects.log")).toBe("kill\n");
});

const { json, read, save } = project();

test("a token budget holds until a resume raises it", () => {
  const spent = { exit: 1, error: { code: "token_budget_exceeded" } };
  expect(json("run", "draft.ts", "--input", '{"text":"a"}', "--run-id", "t", "--max-tokens", "100")).toMatchObject(
    spent,
  );
  expect(json("resume", "t")).toMatchObject(spent);
  expect(json("resume", "t", "--max-tokens", "500")).toMatchObject({
    exit: 0,
    output: { text: "a++" },
    usage: { inputTokens: 160, outputTokens: 40 },
  });
});

test("a fork starts at a checkpoint, named by its reason", () => {
  json("run", "draft.ts", "--input", '{"text":"a"}', "--run-id", "c");
  const edits = save("edits.yaml", "\uFEFFtext: b\r\n");
  expect(json("fork", "c", "--checkpoint", "halfway", "--edits-file", edits).output).toEqual({ text: "b+" });
  expect(json("fork", "c", "--checkpoint", "nowhere")).toMatchObject({
    exit: 2,
    error: { message: expect.stringContaining("nowhere") },
  });
});

test("a renamed key keeps its value", () => {
  json("run", "draft.ts", "--input", '{"text":"a"}', "--run-id", "r", "--max-steps", "1");
  const source = read("draft.ts");
  const renamed = save(
    "renamed.ts",
    source.replace(/^(?!.*yield).*$/gm, (line) => line.replaceAll("text", "body")),
  );
  expect(json("resume", "r", "--module", renamed).error.code).toBe("graph_changed");
  expect(json("resume", "r", "--module", renamed, "--rename-key", "text=body", "--max-steps", "9").output).toEqual({
    body: "a++",
  });
});

test("a key that the graph no longer has is dropped only when asked", () => {
  const source = read("draft.ts");
  const wider = source
    .replace("{ text: key", "{ memo: key(z.string()), text: key")
    .replace('input: ["text"', '$&, "memo"');
  json("run", save("wider.ts", wider), "--input", '{"text":"a","memo":"m"}', "--run-id", "d", "--max-steps", "1");
  expect(json("resume", "d", "--module", "draft.ts", "--migrate")).toMatchObject({
    exit: 2,
    error: { code: "migration_invalid", message: expect.stringContaining("memo") },
  });
  expect(json("resume", "d", "--module", "draft.ts", "--drop-key", "memo", "--max-steps", "9").output).toEqual({
    text: "a++",
  });
});
