import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { script } from "./script.mjs";

const mode = process.argv[2];
// The pause lets the reply's stream open first.
const replyTo = script({ mode, die: () => void setTimeout(() => process.exit(1), 50) });

const server = createServer(async (request, response) => {
  const { authorization } = request.headers;
  if (mode === "locked" && authorization !== "Bearer right") return response.writeHead(403).end(authorization);
  if (request.method === "DELETE") console.log("session ended");
  if (request.method !== "POST") return response.writeHead(405).end();
  const message = await json(request);
  const reply = replyTo(message);
  if (message.id === undefined) return response.writeHead(202).end();
  response.writeHead(200, { "content-type": "text/event-stream", "mcp-session-id": "one" }).flushHeaders();
  if (reply) response.end(`data: ${reply}\n\n`);
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/mcp`));
