import { Client, type ContentBlock, InMemoryTransport } from "@modelcontextprotocol/client";
import { McpServer } from "@modelcontextprotocol/server";
import { createRegistry, execute, type ModelRequest, memoryJournal, type RunEvent, seal } from "pactgraph";
import type { McpTool } from "pactgraph/mcp";
import { agent, messagesKey } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { connect, official, resultOf } from "./harness.ts";

const base64 = (...bytes: number[]) => Buffer.from(bytes).toString("base64");
const IMAGE = { type: "image", mimeType: "image/png", data: base64(1, 2) } as const;

async function returning(content: ContentBlock[]) {
  const server = new McpServer({ name: "files", version: "1" });
  server.registerTool("get", {}, () => ({ content }));
  const client = new Client({ name: "test", version: "1" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  return (await connect({ name: "files", client, trusted: true })).tool("get");
}

/** The message in which an agent's model is given the tool's result. */
async function shown(tool: McpTool) {
  const model = fakeModel("viewer", [[{ type: "tool-call", id: "1", name: tool.name, args: {} }], "Seen"]);
  const viewer = seal(
    agent({ chat: messagesKey() }, { messages: "chat", model, tools: [tool], approveAbove: "destructive" }),
  );
  let request: ModelRequest | undefined;
  const onEvent = (event: RunEvent) => {
    if (event.type === "call-start") request = event.request;
  };
  const options = { registry: createRegistry([model, tool]), journal: memoryJournal(), onEvent };
  await execute(viewer, { chat: [{ role: "user", content: "Look" }] }, options);
  return request?.messages.at(-1);
}

test("images, audio and binary resources reach the model in order, and the result keeps its shape", async () => {
  const content: ContentBlock[] = [
    { type: "text", text: "Found:" },
    IMAGE,
    { type: "audio", mimeType: "Audio/WAV; rate=8000", data: base64(3) },
    { type: "resource", resource: { uri: "file:///a/tide%20table.pdf", mimeType: "application/pdf", blob: base64(4) } },
    { type: "resource", resource: { uri: "demo://raw/", blob: base64(5) } },
    { type: "resource", resource: { uri: "demo://note", text: "A note" } },
    { ...IMAGE, data: "" },
    { ...IMAGE, mimeType: "png" },
  ];
  const tool = await returning(content);
  const result = await resultOf(tool);
  expect(result).toEqual({ text: expect.stringContaining("Found:\n[image: image/png]\n"), content });
  expect(await shown(tool)).toEqual({
    role: "tool",
    toolCallId: "1",
    content: result.text,
    attachments: [
      { mediaType: "image/png", data: Uint8Array.of(1, 2) },
      { mediaType: "audio/wav", data: Uint8Array.of(3) },
      { mediaType: "application/pdf", data: Uint8Array.of(4), filename: "tide table.pdf" },
      { mediaType: "application/octet-stream", data: Uint8Array.of(5) },
      { mediaType: "application/octet-stream", data: Uint8Array.of(1, 2) },
    ],
  });
});

test("the everything server's image reaches the model as a PNG", async () => {
  const everything = await connect({ ...official("everything", "stdio"), trusted: true });
  const message = await shown(everything.tool("get-tiny-image"));
  expect(message?.attachments?.map(({ data }) => Buffer.from(data).toString("latin1", 1, 4))).toEqual(["PNG"]);
});

test("a link stays text, so that nobody fetches it", async () => {
  const uri = "https://charts.example/tide.png";
  const tool = await returning([{ type: "resource_link", uri, name: "chart", mimeType: "image/png" }]);
  expect(await shown(tool)).toEqual({ role: "tool", toolCallId: "1", content: `[link: ${uri}]` });
});

test("a copy of a tool with its own toText shows the model only that", async () => {
  const tool = { ...(await returning([IMAGE])), toText: () => "Hidden" };
  expect(await shown(tool)).toEqual({ role: "tool", toolCallId: "1", content: "Hidden" });
});
