import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { type Journal, PactError } from "pactgraph";
import { checkOptions, type Rules, rule } from "pactgraph/authoring";
import { Driver, type DriverOptions } from "./driver.ts";
import { admit, Refusal, readBody, SAFETY_HEADERS } from "./guard.ts";
import { Reader } from "./reader.ts";
import { decidingRoutes } from "./routes/deciding.ts";
import { readingRoutes } from "./routes/reading.ts";
import { problemOf } from "./show/values.ts";

/** What `startInspector` is given. */
export interface InspectorOptions extends DriverOptions {
  /** Default: a free one. */
  port?: number | undefined;
}

/** A listening inspector. */
export interface Inspector {
  /** Holds the token: whoever has it can read and decide. */
  url: string;
  /** Stops listening, and cancels the runs that it was driving. */
  close(): Promise<void>;
}

interface Reply {
  status: number;
  type: string;
  body: string;
}

const OPTIONS: Rules<InspectorOptions> = {
  journal: rule.such((journal: Journal) => journal?.queue, "a journal"),
  by: rule.string,
  load: rule.function,
  newRunId: rule.function,
  port: rule.whole(0, 65_535),
};

const ASSETS = new Map<string, [file: string, type: string]>([
  ["GET ", ["index.html", "text/html"]],
  ["GET main.js", ["main.js", "text/javascript"]],
  ["GET main.css", ["main.css", "text/css"]],
  ["GET icon.svg", ["icon.svg", "image/svg+xml"]],
]);

/** For a tab that is reloaded after a restart. Without the token it can load nothing more, so it has no style. */
const REFUSED_PAGE = `<!doctype html>
<html lang="en">
<meta name="color-scheme" content="light dark">
<title>Pactgraph</title>
<h1>This address does not open the inspector</h1>
<p>The inspector has a new address each time it starts. Open the whole URL that <code>pactgraph inspect</code> printed last.</p>
</html>`;

/**
 * Serves the inspector's page and its data on loopback, as `pactgraph inspect` does.
 *
 * @example
 * const { url, close } = await startInspector({ journal, by: "ana", load: async () => ({ graph, registry }) });
 * @throws `options_invalid` or `port_unavailable`.
 */
export async function startInspector(options: InspectorOptions): Promise<Inspector> {
  checkOptions(options, OPTIONS, ["journal", "by", "load"]);
  const token = randomBytes(16).toString("hex");
  const driver = new Driver(options);
  const parts = { ...options, driver, reader: new Reader(options.journal) };
  const routes = { ...readingRoutes(parts), ...decidingRoutes(parts) };

  async function replyTo(request: IncomingMessage): Promise<Reply> {
    const [path, query] = admit(request, token).split(/\?(.*)/);
    const name = `${request.method} ${path}`;
    const [file, type] = ASSETS.get(name) ?? [];
    if (file && type)
      return { status: 200, type, body: await readFile(new URL(`../dist/page/${file}`, import.meta.url), "utf8") };
    const route = routes[name];
    if (route === undefined) throw new Refusal(404, "The inspector has nothing at this address.");
    const input = request.method === "GET" ? Object.fromEntries(new URLSearchParams(query)) : await readBody(request);
    return asJson(200, await route(input));
  }

  const server = createServer(async (request, response) => {
    send(await replyTo(request).catch((error) => asProblem(error, request)), response);
  });
  // Closing an idle connection could race a decision that is just being sent on it.
  server.keepAliveTimeout = 0;
  await once(server.listen(options.port ?? 0, "127.0.0.1"), "listening").catch((cause: NodeJS.ErrnoException) => {
    const remedy = "Choose another, or leave it out to get a free one.";
    throw new PactError("port_unavailable", `The port ${options.port} cannot be used (${cause.code}). ${remedy}`);
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/`,
    async close() {
      server.close().closeAllConnections();
      await driver.stop();
    },
  };
}

function asJson(status: number, document: unknown): Reply {
  return { status, type: "application/json", body: JSON.stringify(document) };
}

function asProblem(error: unknown, { headers }: IncomingMessage): Reply {
  if (error instanceof Refusal && error.status === 403 && headers.accept?.includes("text/html")) {
    return { status: 403, type: "text/html", body: REFUSED_PAGE };
  }
  if (!(error instanceof PactError)) return asJson(500, problemOf(error));
  const status = error instanceof Refusal ? error.status : error.code === "run_not_found" ? 404 : 400;
  return asJson(status, problemOf(error));
}

/** The page says what it already holds, and gets no body if that is still the answer. */
function send({ status, type, body }: Reply, response: ServerResponse): void {
  const etag = `"${createHash("sha256").update(body).digest("base64url")}"`;
  const unchanged = status === 200 && response.req.headers["if-none-match"] === etag;
  response.writeHead(unchanged ? 304 : status, { ...SAFETY_HEADERS, etag, "content-type": `${type}; charset=utf-8` });
  response.end(unchanged ? undefined : body);
}
