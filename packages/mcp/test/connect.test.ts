import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { connectMcp, type McpOptions } from "pactgraph/mcp";
import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { connect, overHttp, overStdio, resultOf, run, startHttp, TRANSPORTS } from "./harness.ts";

const failure = (cause: string) => ({ code: "mcp_connect_failed", message: expect.stringContaining(cause) });

describe.each(TRANSPORTS)("over %s", (_, start) => {
  test("every page of tools is read", async () => {
    const names = (await connect(await start())).tools.map(({ name }) => name);
    expect([names.length, names[0], names.at(-1)]).toEqual([16, "wipe", "large"]);
  });

  test("a silent server is given up on", async () => {
    const options = { ...(await start("mute")), connectTimeoutMs: 100 };
    await expect(connectMcp(options)).rejects.toMatchObject(failure("100 ms (connectTimeoutMs)"));
  });

  test("connecting can be aborted", async () => {
    const options = { ...(await start("mute")), signal: AbortSignal.timeout(100) };
    await expect(connectMcp(options)).rejects.toMatchObject({ name: "TimeoutError" });
  });
});

test.each([
  ["endless", "pagination did not terminate"],
  ["twice", '"wipe" twice'],
])("a bad list is refused, and its server ended: %s", async (mode, cause) => {
  let pid = "";
  const onStderr = (text: string) => {
    pid += text;
  };
  await expect(connectMcp({ ...overStdio(mode), onStderr })).rejects.toMatchObject(failure(cause));
  expect(pid).toMatch(/^[1-9]\d*$/);
  expect(() => process.kill(Number(pid), 0)).toThrow("ESRCH");
});

test("a server that cannot start is explained", async () => {
  await expect(connectMcp({ name: "a", command: "./no-such-server" })).rejects.toMatchObject(failure("ENOENT"));
  const args = ["-e", "console.error('Set TOKEN first'); process.exit(1)"];
  await expect(connectMcp({ ...overStdio(), args })).rejects.toMatchObject(failure("Set TOKEN first"));
});

test("close ends the process, and may be repeated", async () => {
  const server = await connect(overStdio());
  const { pid } = (await resultOf(server.tool("history"))).structured as { pid: number };
  await server.close();
  await server.close();
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test("close ends an HTTP session", async () => {
  const { url, nextLine } = await startHttp();
  const { close } = await connect({ name: "own", url: new URL(url) });
  expect((await Promise.all([nextLine(), close()]))[0]).toBe("session ended");
});

test("headers are sent, and an error does not repeat them", async () => {
  const options = await overHttp("locked");
  expect((await connect({ ...options, headers: { authorization: "Bearer right" } })).tools).toHaveLength(16);
  const error = await connectMcp({ ...options, headers: { authorization: "Bearer secret" } }).catch((error) => error);
  expect(error).toMatchObject(failure("403"));
  expect(error.message).not.toContain("secret");
});

test("a client that is passed in stays open, and its lost calls end too", async () => {
  const client = new Client({ name: "mine", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL((await startHttp()).url)));
  onTestFinished(() => client.close());
  const { tool, close } = await connectMcp({ name: "own", client });
  await close();
  expect(tool("put").trustClass).toBe("remote-untrusted");
  expect((await run(tool("put"))).status).toBe("completed");
  expect(await run(tool("die"))).toMatchObject({ error: { code: "effect_in_doubt" } });
});

test("a server that speaks only the protocol's stateless revision works over HTTP", async () => {
  const build = () => {
    const server = new McpServer({ name: "echo", version: "1" });
    const inputSchema = z.object({ text: z.string() });
    server.registerTool("echo", { inputSchema }, ({ text }) => ({ content: [{ type: "text", text }] }));
    return server;
  };
  const handler = createMcpHandler(build, { legacy: "reject" });
  const http = createServer(async (request, response) => {
    const init = { method: "POST", headers: request.headers as Record<string, string>, body: await buffer(request) };
    const reply = await handler.fetch(new Request(url, init));
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void http.close());
  await once(http, "listening");
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`;
  const { tool } = await connect({ name: "echo", url });
  expect((await resultOf(tool("echo"), { text: "hello" })).text).toBe("hello");
});

test("a way to connect that is undefined counts as absent", async () => {
  const { tools } = await connect({ command: undefined, ...(await overHttp()) } as McpOptions);
  expect(tools[0]?.location).toBe("remote");
});

test.each([
  [undefined, "exactly one"],
  [{ ...overStdio(), url: "nowhere" }, "exactly one"],
  [{ ...overStdio(), name: "a/b" }, "only letters"],
  [{ ...overStdio(), trusted: "false" }, "trusted"],
  [{ ...overStdio(), trust: true }, '"trust"'],
  [{ ...overStdio(), tools: { wipe: {} } }, "tools.wipe.effects"],
  [{ name: "a", url: "nowhere" }, "http or https"],
  [{ name: "a", client: new Client({ name: "idle", version: "1" }) }, "connect the client"],
])("bad options are refused: case %#", async (options, cause) => {
  await expect(connectMcp(options as McpOptions)).rejects.toMatchObject({
    code: "options_invalid",
    message: expect.stringContaining(cause),
  });
});
