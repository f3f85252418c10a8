import { type IncomingMessage, type RequestOptions, request } from "node:http";
import { beforeAll, expect, test } from "vitest";
import { api, project } from "./project.ts";

const { run, inspect, cli } = project();
let url: string;
let answer: string;

beforeAll(async () => {
  answer = JSON.stringify({ run: "one", id: run("critic.ts", "one", { topic: "tides" }), value: true });
  ({ url } = await inspect());
});

function send(address: string, options: RequestOptions = {}, body?: string) {
  return new Promise<IncomingMessage>((resolve, reject) =>
    request(address, { agent: false, ...options }, (response) => resolve(response.resume()))
      .on("error", reject)
      .end(body),
  );
}
const statusOf = async (...args: Parameters<typeof send>) => (await send(...args)).statusCode;
const post = (headers = {}) => ({ method: "POST", headers: { "content-type": "application/json", ...headers } });

test("the URL is on loopback, with a new token each time", async () => {
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  const second = await inspect("--json");
  expect(new URL(second.url).pathname).not.toBe(new URL(url).pathname);
  expect(await second.stop()).toBe(0);
});

test.each(["", "main.js", "main.css", "icon.svg", "api/runs", "api/run?run=one"])(
  "/%s needs the token",
  async (path) => {
    const { origin, pathname } = new URL(url);
    expect(await statusOf(url + path)).toBe(200);
    for (const token of ["/", `/${"0".repeat(32)}/`, `${pathname.slice(0, -2)}/`]) {
      expect(await statusOf(origin + token + path)).toBe(403);
    }
  },
);

test("a foreign Host or Origin is refused, even with the token", async () => {
  const { port } = new URL(url);
  for (const host of [`example.test:${port}`, `localhost.example.test:${port}`, "127.0.0.1:1"]) {
    expect(await statusOf(url, { headers: { host } })).toBe(403);
  }
  for (const origin of ["https://example.test", "null", "http://127.0.0.1:1"]) {
    expect(await statusOf(`${url}api/runs`, { headers: { origin } })).toBe(403);
    expect(await statusOf(`${url}api/answer`, post({ origin }), answer)).toBe(403);
  }
  expect(await statusOf(new URL("/api/answer", url).href, post(), answer)).toBe(403);
  expect((await api(url, "run?run=one")).status).toBe("suspended");
  expect(await statusOf(url, { headers: { host: `localhost:${port}`, origin: `http://localhost:${port}` } })).toBe(200);
});

test("replies forbid inline script, framing and the referrer", async () => {
  const { headers } = await send(url);
  expect(headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
  expect(headers).toMatchObject({ "referrer-policy": "no-referrer", "x-content-type-options": "nosniff" });
});

test("a body must be JSON of a stated, bounded length", async () => {
  const address = `${url}api/answer`;
  expect(await statusOf(address, post({ "content-type": "text/plain" }), answer)).toBe(415);
  expect(await statusOf(address, post({ "transfer-encoding": "chunked" }), answer)).toBe(411);
  expect(await statusOf(address, post({ "content-length": 4 * 1024 * 1024 + 1 }))).toBe(413);
  expect(await statusOf(address, post(), "{")).toBe(400);
  expect(await api(url, "answer", { run: "one", id: "q", value: "x".repeat(5_000_000) })).toMatchObject({
    message: expect.stringContaining("4 MiB"),
  });
});

test("only the page's own files are served", async () => {
  const { pathname } = new URL(url);
  for (const path of ["../server.js", "%2e%2e/server.js", "constructor", "api/answer"]) {
    expect(await statusOf(url, { path: pathname + path })).toBe(404);
  }
});

test("a port that is taken or no port, and a missing journal, are refused", () => {
  expect(cli("inspect", "--port", new URL(url).port).error.code).toBe("port_unavailable");
  expect(cli("inspect", "--port", "65536").error.code).toBe("usage_invalid");
  expect(cli("inspect", "--db", "none.db").error.message).toContain("no journal");
});
