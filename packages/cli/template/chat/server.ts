// Serves the page and the chat, and runs a worker that answers each turn.
import { fileURLToPath } from "node:url";
import { serve } from "@hono/node-server";
import { build } from "esbuild";
import { Hono } from "hono";
import { chatHandler } from "pactgraph/chat";
import { journalRuns, journalWorker } from "pactgraph/runs";
import { sqliteJournal } from "pactgraph/sqlite";
import { assistant, registry } from "./assistant.ts";

const journal = sqliteJournal(".pactgraph/runs.db");
const worker = await journalWorker({ journal, graphs: [assistant], registry });
void worker.run();

const chat = chatHandler({
  runs: journalRuns(journal),
  graph: assistant,
  messages: "chat",
  // Everyone is the same user. Check the request's session here before you serve anyone else.
  authorize: () => ({ user: "me" }),
});

const entryPoints = [fileURLToPath(new URL("page.tsx", import.meta.url))];
const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", jsx: "automatic", write: false });
const PAGE = `<!doctype html><meta charset="utf-8"><title>Chat</title><script type="module" src="/page.js"></script>
<body style="max-width: 40rem; margin: 2rem auto; font: 16px/1.5 system-ui">`;

const app = new Hono()
  .get("/", (c) => c.html(PAGE))
  .get("/page.js", (c) => c.body(outputFiles[0]?.text ?? "", 200, { "content-type": "text/javascript" }))
  .all("/api/chat/*", (c) => chat(c.req.raw));

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(process.env.PORT ?? 3000) }, ({ port }) =>
  console.log(`http://127.0.0.1:${port}/`),
);
