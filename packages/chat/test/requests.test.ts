import { format } from "node:util";
import { chatHandler } from "pactgraph/chat";
import { expect, onTestFinished, test, vi } from "vitest";
import { API, desk } from "./harness.ts";

const saying = (...parts: unknown[]) => ({ id: "c", messages: [{ id: "m", role: "user", parts }] });
const HI = saying({ type: "text", text: "Hi" });
const file = (url: string, mediaType = "image/png") => saying({ type: "file", mediaType, url });

test("a malformed request is a 400, and stores nothing", async () => {
  const { post, fetch, runCount } = await desk([]);
  const as = (role: string) => ({ ...HI, messages: [{ ...HI.messages[0], role }] });
  for (const body of [
    ...[undefined, null, [], {}, { ...HI, id: "" }, { ...HI, id: "x".repeat(129) }, { ...HI, id: 1 }],
    ...[{ id: "c", messages: [] }, { id: "c", messages: [null] }, as("system"), as("assistant"), as("tool")],
    ...[saying(), saying(null), saying({ type: "text", text: " " }), saying({ type: "text", text: {} })],
    ...[
      file("file:///a.png"),
      file("http://a.test/a.png"),
      file("data:,a"),
      file("data:;base64,!"),
      file("data:;base64,", "png"),
    ],
  ]) {
    expect((await post("", body)).status, JSON.stringify(body)).toBe(400);
  }
  for (const body of ["{", Uint8Array.of(0x22, 0xff, 0x22), "[".repeat(100_000)]) {
    expect((await fetch(API, { method: "POST", body })).status).toBe(400);
  }
  expect([(await fetch(`${API}/%E0`)).status, await runCount()]).toEqual([400, 0]);
});

test("an endless body is a 413 soon after the limit, and one that says its size is not read", async () => {
  const { fetch, runCount } = await desk([], { maxBodyBytes: 4096 });
  for (const [headers, most] of [
    [{}, 5],
    [{ "content-length": "4097" }, 0],
  ] as const) {
    let pulls = 0;
    const pull = (controller: ReadableStreamDefaultController) =>
      controller.enqueue(new Uint8Array(1024).fill(++pulls));
    const body = new ReadableStream({ pull }, { highWaterMark: 0 });
    expect([
      (await fetch(API, { method: "POST", body, headers, duplex: "half" } as RequestInit)).status,
      pulls,
    ]).toEqual([413, most]);
  }
  expect(await runCount()).toBe(0);
});

test("each route needs a user, and its own method", async () => {
  const { handler, fetch, runCount } = await desk([]);
  for (const [method, path] of [
    ["POST", ""],
    ["GET", "/c"],
    ["GET", "/c/stream"],
    ["POST", "/c/stop"],
  ] as const) {
    const body = method === "POST" ? JSON.stringify(HI) : null;
    expect((await handler(new Request(API + path, { method, body }))).status).toBe(401);
    const wrong = await fetch(API + path, { method: "DELETE" });
    expect([wrong.status, wrong.headers.get("allow")]).toEqual([405, method]);
  }
  for (const path of ["x", "/c/other", "/c/stream/x", "//stop"]) expect((await fetch(API + path)).status).toBe(404);
  expect(await runCount()).toBe(0);
});

test("a form on another site can neither write nor stop", async () => {
  const { fetch, runCount } = await desk([]);
  const form = { method: "POST", headers: { "sec-fetch-site": "cross-site" }, body: JSON.stringify(HI) };
  expect([(await fetch(API, form)).status, (await fetch(`${API}/c/stop`, form)).status, await runCount()]).toEqual([
    403, 403, 0,
  ]);
});

test("a fault of the server is a bare 500, and goes to onError", async () => {
  const { runs, sealed, runCount } = await desk([]);
  for (const authorize of [
    () => Promise.reject(new Error("db.internal")),
    () => ({ user: "" }),
    () => ({ user: "u1" }),
  ]) {
    const errors: unknown[] = [];
    const handler = chatHandler({
      runs,
      graph: sealed,
      messages: "chat",
      authorize,
      onError: (error) => errors.push(error),
    });
    const response = await handler(new Request(API, { method: "POST", body: JSON.stringify(HI) }));
    expect([response.status, await response.text(), errors.length]).toEqual([500, "The server failed.", 1]);
  }
  expect(await runCount()).toBe(0);
});

test("with no onError, a fault is printed without its credentials", async () => {
  const { runs, sealed } = await desk([]);
  const printing = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => printing.mockRestore());
  const cause = Object.assign(new Error("No route to redis://app:s3cret@sessions.invalid"), { password: "s3cret" });
  const authorize = () => Promise.reject(new Error("No session", { cause }));
  const handler = chatHandler({ runs, graph: sealed, messages: "chat", authorize });
  expect((await handler(new Request(`${API}/c`))).status).toBe(500);
  const printed = format(...printing.mock.calls.flat());
  expect(printed).toContain("No route to redis://[redacted]@sessions.invalid");
  expect(printed).not.toContain("s3cret");
});

test("options that cannot work are refused at once", async () => {
  const { runs, sealed } = await desk([]);
  const options = { runs, graph: sealed, messages: "chat", authorize: () => undefined };
  for (const change of [
    ...[{ authorize: undefined }, { runs: {} }, { graph: {} }],
    ...[
      { messages: "customerId" },
      { basePath: "api" },
      { maxBodyBytes: 0 },
      { canAnswer: true },
      { canAnwser: () => true },
    ],
  ]) {
    expect(() => chatHandler({ ...options, ...change } as never)).toThrow(
      expect.objectContaining({ code: "options_invalid" }),
    );
  }
});
