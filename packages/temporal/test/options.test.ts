import type { Client } from "@temporalio/client";
import { selectTool } from "pactgraph";
import { temporalRuns, temporalWorker } from "pactgraph/temporal";
import { expect, test } from "vitest";
import { single } from "./graphs.ts";

const plain = single("plain", () => 1);

test("a worker runs preflight on each graph before it connects", async () => {
  const needy = single("needy", () => 1, { requiredCapabilities: [selectTool({ name: "absent" })] });
  await expect(temporalWorker({ graphs: [plain, needy], taskQueue: "q" })).rejects.toMatchObject({
    code: "preflight_failed",
    issues: [{ code: "capability_missing" }],
  });
});

test.each([
  [{ graphs: [] }, "graphs"],
  [{ graphs: [plain], heartbeatTimeoutMs: 0 }, "heartbeatTimeoutMs"],
  [{ graphs: [plain, single("plain", () => 2)] }, "Rename one"],
])("a worker refuses bad options: %#", async (options, message) => {
  await expect(temporalWorker({ ...options, taskQueue: "q" })).rejects.toMatchObject({
    code: "options_invalid",
    message: expect.stringContaining(message),
  });
});

test("a client refuses the options that would do nothing on Temporal", async () => {
  // It is refused before the client is used.
  const runs = temporalRuns({} as Client, { taskQueue: "q" });
  await expect(runs.execute(plain, {}, { onEvent() {} } as never)).rejects.toThrow('"onEvent"');
  await expect(runs.resume(plain, { runId: "r", limits: {} } as never)).rejects.toThrow('"limits"');
  for (const name of ["journal", "labels", "thread", "signal", "answers"]) {
    await expect(runs.start(plain, {}, { [name]: {} })).rejects.toThrow(`"${name}"`);
  }
  await expect(runs.resume(plain, {} as never)).rejects.toThrow("runId");
  expect(() => temporalRuns({} as Client, {} as never)).toThrow("taskQueue");
});
