import { expect, test } from "vitest";
import { project } from "./project.ts";

const { cli, json } = project();
const input = JSON.stringify({ chat: [{ role: "user", content: "Tidy up." }] });

test.each([
  { runId: "a", reply: "yes", result: "Removed." },
  { runId: "b", reply: '{"approved":false,"reason":"Keep it."}', result: "Keep it." },
])("an agent's approval takes $reply", ({ runId, reply, result }) => {
  const { stdout } = cli("run", "tidy.ts", "--input", input, "--run-id", runId);
  expect(stdout).toContain("with a JSON object or yes/no for VALUE");

  const { output } = json("answer", runId, /q-\w+/.exec(stdout)?.[0] ?? "", reply);
  expect(output.chat[2].content).toContain(result);
});
