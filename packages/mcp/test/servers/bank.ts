// A server built with the official SDK, whose tools all count as a payment.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import {
  McpServer,
  type ToolAnnotations,
  WebStandardStreamableHTTPServerTransport as Transport,
} from "@modelcontextprotocol/server";
import { onTestFinished } from "vitest";
import { z } from "zod";

interface Bank {
  paid: number;
  /** Those of `pay`. With `null` the tool is not offered. */
  annotations: ToolAnnotations | null;
  /** Awaited by `pay`, once it has paid. */
  afterPaying?: () => unknown;
}

function bankServer(bank: Bank) {
  const server = new McpServer({ name: "bank", version: "1" });
  const paying = (reply: object) => async () => {
    bank.paid++;
    await bank.afterPaying?.();
    return reply as never;
  };
  const content = [{ type: "text", text: "Paid" }];
  const outputSchema = z.object({ receipt: z.string() });
  const inputSchema = z.object({ amount: z.number().refine((amount) => amount < 100) });
  if (bank.annotations) server.registerTool("pay", { annotations: bank.annotations }, paying({ content }));
  server.registerTool("wrong_data", { outputSchema }, paying({ content, structuredContent: { receipt: 7 } }));
  server.registerTool("no_data", { outputSchema }, paying({ content }));
  server.registerTool("wrong_block", {}, paying({ content: [{ type: "text" }] }));
  server.registerTool("limited", { inputSchema }, paying({ content }));
  server.registerTool("declined", {}, () => Promise.reject(new Error("Card declined")));
  return server;
}

/** Sees each request first, and returns true where it has dealt with it. */
type Gate = (method: string, response: ServerResponse) => unknown;

/** The bank on loopback. Clearing `sessions` expires them. */
export async function bankOverHttp({ stateless = false } = {}) {
  const bank: Bank = { paid: 0, annotations: {} };
  const sessions = new Map<string, Transport>();
  const seen: { method: string; session: unknown; authorization: unknown }[] = [];

  async function newTransport() {
    const transport: Transport = new Transport({
      ...(!stateless && { sessionIdGenerator: randomUUID }),
      onsessioninitialized: (id) => void sessions.set(id, transport),
      onsessionclosed: (id) => void sessions.delete(id),
      enableJsonResponse: true,
    });
    await bankServer(bank).connect(transport);
    return transport;
  }

  const http = createServer(async (request, response) => {
    // With no connection kept, a call to a stopped server is always refused.
    response.setHeader("connection", "close");
    if (request.method === "GET") return response.writeHead(405).end();
    const headers = request.headers as Record<string, string>;
    const { "mcp-session-id": session, authorization } = headers;
    const body = await text(request);
    const method = body ? JSON.parse(body).method : request.method;
    if (method === "tools/call") host.keys.push(JSON.parse(body).params._meta?.["pactgraph/idempotencyKey"]);
    seen.push({ method, session, authorization });
    if (await host.gate(method, response)) return;
    const transport = session ? sessions.get(session) : await newTransport();
    if (!transport) return response.writeHead(404).end();
    const reply = await transport.handleRequest(new Request(url, { method: `${request.method}`, headers, body }));
    return response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  }).listen(0, "127.0.0.1");
  const stop = () => new Promise((resolve) => http.close(resolve).closeAllConnections());
  onTestFinished(async () => void (await stop()));
  await once(http, "listening");
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}/mcp`;
  const host = {
    options: { name: "bank", url },
    bank,
    sessions,
    keys: [] as unknown[],
    gate: (() => false) as Gate,
    seen: (method: string) => seen.filter((request) => request.method === method),
    cut: () => http.closeAllConnections(),
    stop,
  };
  return host;
}
