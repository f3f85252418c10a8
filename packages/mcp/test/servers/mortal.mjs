// A stdio server, built with the official SDK, that can stop listening without closing its output.
import { spawn } from "node:child_process";
import { closeSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const server = new McpServer({ name: "mortal", version: "1" });
const say = (value) => ({ content: [{ type: "text", text: String(value) }] });

server.registerTool("pid", {}, () => say(process.pid));
server.registerTool("no_data", { outputSchema: z.object({ receipt: z.string() }) }, () => say("Paid"));
server.registerTool("share_output", {}, () =>
  say(spawn(process.execPath, ["-e", "setTimeout(() => {}, 60_000)"], { stdio: ["ignore", 1, 2] }).pid),
);
server.registerTool("close_input", {}, () => {
  process.stdin.pause();
  closeSync(0);
  setTimeout(() => {}, 60_000);
  return say(process.pid);
});
await server.connect(new StdioServerTransport());
