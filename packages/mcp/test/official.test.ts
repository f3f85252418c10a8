import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRegistry, execute, preflight, toJsonSchema } from "pactgraph";
import { connectMcp, type McpConnection } from "pactgraph/mcp";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { calling, connect, official, resultOf, run } from "./harness.ts";

const folder = mkdtempSync(join(tmpdir(), "pactgraph-mcp-"));
const note = join(folder, "note.txt");
const readOnly = { maxRiskClass: "read-only" } as const;
let files: McpConnection;
let everything: McpConnection;

beforeAll(async () => {
  writeFileSync(note, "high tide");
  [files, everything] = await Promise.all([
    connectMcp({ ...official("filesystem", folder), trusted: true }),
    connectMcp(official("everything", "stdio")),
  ]);
});
afterAll(async () => {
  await Promise.all([files.close(), everything.close()]);
  rmSync(folder, { recursive: true });
});

describe("the filesystem server", () => {
  test("a read-only node reads from it when it is trusted", async () => {
    const reading = calling(files.tool("read_text_file"), { path: note }, readOnly);
    expect(await execute(reading, {}, { registry: createRegistry(files.tools) })).toMatchObject({
      status: "completed",
      output: { result: { text: "high tide", structured: { content: "high tide" } } },
    });
  });

  test("a read-only node is blocked at preflight from write_file", async () => {
    const path = join(folder, "blocked.txt");
    const writing = calling(files.tool("write_file"), { path, content: "x" }, readOnly);
    await expect(execute(writing, {}, { registry: createRegistry(files.tools) })).rejects.toMatchObject({
      code: "preflight_failed",
      issues: [{ code: "capability_constraints_unsatisfied" }],
    });
    expect(existsSync(path)).toBe(false);
  });

  test("a read-only node cannot even read from it until it is trusted", async () => {
    const { tool, tools } = await connect(official("filesystem", folder));
    const { issues } = preflight(calling(tool("read_text_file"), {}, readOnly), { registry: createRegistry(tools) });
    expect(issues).toMatchObject([{ code: "capability_constraints_unsatisfied", blocking: true }]);
  });

  test("a node with no ceiling writes", async () => {
    const path = join(folder, "written.txt");
    await resultOf(files.tool("write_file"), { path, content: "naïve\r\n" });
    expect(readFileSync(path, "utf8")).toBe("naïve\r\n");
  });

  test("its error reply fails the node", async () => {
    expect(await run(files.tool("read_text_file"), { path: join(folder, "absent") })).toMatchObject({
      error: { code: "node_failed", details: { text: expect.stringContaining("ENOENT") } },
    });
  });
});

describe("the everything server", () => {
  test("each tool's schema can be shown to a model, and compiles", async () => {
    expect(everything.tools.length).toBeGreaterThan(10);
    for (const { input } of everything.tools) {
      expect(input && toJsonSchema(input)).toMatchObject({ type: "object" });
      expect(await input?.["~standard"].validate(7)).toHaveProperty("issues");
    }
  });

  test("text and structured data come back", async () => {
    expect((await resultOf(everything.tool("get-sum"), { a: 2, b: 3 })).text).toContain("5");
    const weather = await resultOf(everything.tool("get-structured-content"), { location: "Chicago" });
    expect(weather.structured).toMatchObject({ temperature: expect.any(Number) });
  });

  test("an image is kept, and the text notes its place", async () => {
    const tool = everything.tool("get-tiny-image");
    const result = await resultOf(tool);
    expect(result.content).toContainEqual(expect.objectContaining({ type: "image", data: expect.any(String) }));
    expect(tool.toText?.(result)).toContain("\n[image: image/png]\n");
  });

  test("a tool that runs only as a task is not listed, though its effects may be stated", async () => {
    const name = "simulate-research-query";
    const { tool, tools } = await connect({ ...official("everything", "stdio"), tools: { [name]: { effects: [] } } });
    expect(tools.map((each) => each.name)).not.toContain(name);
    expect(() => tool(name)).toThrow("only as a task");
  });

  test("it gets the variables that it is given, and not the process's own", async () => {
    const { tool } = await connect({ ...official("everything", "stdio"), env: { GIVEN: "yes" } });
    const env = JSON.parse((await resultOf(tool("get-env"))).text);
    expect([process.env.VITEST, env.VITEST, env.GIVEN]).toEqual(["true", undefined, "yes"]);
  });
});
