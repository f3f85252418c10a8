// Makes each edit that the text asks for, in a copy of the solution, and expects the output that the text shows.
import { seal } from "pactgraph";
import { expect, onTestFinished, test, vi } from "vitest";
import { chapter } from "../../runner/text.ts";
import { demo } from "../demo.ts";
import { fakeServer } from "../fake-server.ts";
import * as work from "../solution/pipeline.ts";

const { expectShown, solutionWith, transcript } = chapter(import.meta.dirname);

async function serverOfOurOwn() {
  const server = await fakeServer();
  onTestFinished(server.close);
  return { requests: server.requests, flags: ["--base-url", server.baseURL, "--model", "chosen"] };
}

test("the text shows the transcript", () => expectShown(transcript()));

test("a graph that always promises a ledger is refused", async () => {
  const edited = await solutionWith('"ledger?"', '"ledger"');

  expect(() => seal(edited.pipeline)).toThrow('"ledger"');
});

test.each([
  ["my-key", "Bearer my-key"],
  [undefined, undefined],
])("the flags choose the server and the model, with the key %s from the environment", async (key, authorization) => {
  const { requests, flags } = await serverOfOurOwn();
  vi.stubEnv("LAB_API_KEY", key);
  onTestFinished(() => void vi.unstubAllEnvs());

  expect(await demo(work, flags)).toBe(transcript());
  expect(requests[0]?.body.model).toBe("chosen");
  expect(requests[0]?.headers.authorization).toBe(authorization);
});

test("a model without a server is refused", async () => {
  await expect(demo(work, ["--model", "chosen"])).rejects.toThrow("--base-url");
});

test("a report's optional reason needs no setting, though a strict schema allows none", async () => {
  const { requests, flags } = await serverOfOurOwn();
  await demo(work, flags);

  const formats = requests.map(({ body }) => body.response_format);
  expect(formats.find((format) => JSON.stringify(format ?? "").includes("rationale"))).toMatchObject({
    json_schema: { strict: false },
  });
});

test("a reviser that lies raises no advisory", async () => {
  const output = await demo(work, ["--lying"]);

  expect(output).not.toContain("COMMITMENT_GAP");
  expectShown(output.slice(output.indexOf("draft: ")));
});

test("the token budget stops the run before the reviser", async () => {
  expectShown(await demo(work, ["--max-tokens", "300"]));
});
