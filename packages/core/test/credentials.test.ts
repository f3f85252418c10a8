import fc from "fast-check";
import { DefiniteError, execute, graph, memoryJournal, node, PactError, PURE, SINGLE_SHOT, seal } from "pactgraph";
import pino from "pino";
import { expect, test } from "vitest";

const SECRET = "hunter2";
const url = `https://app:${SECRET}@orders.invalid/1`;

/** All that a run gives out and stores of what its node threw. */
async function tracesOf(thrown: unknown, contract: typeof PURE | typeof SINGLE_SHOT = PURE) {
  const fail = node({}, { contract, run: () => Promise.reject(thrown) });
  const sealed = seal(graph({}, { name: "one", nodes: { fail }, start: "fail", edges: { fail: "done" } }));
  const journal = memoryJournal();
  const seen: unknown[] = [];
  await execute(sealed, {}, { runId: "r", journal, onEvent: (event) => seen.push(event) });
  return JSON.stringify([seen, await journal.read("r")], (_, part) =>
    part instanceof PactError ? { ...part, message: part.message } : part,
  );
}

test.each<[string, unknown]>([
  ["a message", new Error(`cannot reach ${url}`)],
  ["a string", url],
  ["a cause", new Error("fetch failed", { cause: new Error(url) })],
  ["a cause that is cut short", new Error("fetch failed", { cause: `${"x".repeat(979)} ${url}` })],
  ["a list of errors", new AggregateError([new Error(url)])],
  ["an object's fields", { config: { url: new URL(url) } }],
  ["details", new DefiniteError("refused", { details: { tried: [{ url }], by: new Map([["url", url]]) } })],
  ["a PactError", new PactError("mine", url, { details: { url } })],
  ["a token in place of a user", new Error(`https://${SECRET}@orders.invalid`)],
  ["a password with no user", new Error(`redis://:${SECRET}@orders.invalid`)],
  ["a fragment", new Error(`https://orders.invalid/back#access_token=${SECRET}&pass=${SECRET}`)],
  ["a query", new Error(`https://orders.invalid/1?page=2&api_key=${SECRET}&X-Amz-Signature=${SECRET}`)],
])("no record or event has a URL's credentials from %s", async (_, thrown) => {
  for (const contract of [PURE, SINGLE_SHOT]) {
    const traces = await tracesOf(thrown, contract);
    expect(traces).toContain("[redacted]");
    expect(traces).not.toContain(SECRET);
  }
});

test("nor has the log of a listener that throws", async () => {
  const idle = node({}, { run: (_, { exit }) => exit.done() });
  const sealed = seal(graph({}, { name: "one", nodes: { idle }, start: "idle", edges: { idle: "done" } }));
  const lines: string[] = [];
  const logger = pino({}, { write: (line) => void lines.push(line) });
  const onEvent = () => Promise.reject(Object.assign(new Error(url, { cause: new Error(url) }), { input: url }));
  await execute(sealed, {}, { logger, onEvent });
  expect(lines.join()).toContain("[redacted]@orders.invalid");
  expect(lines.join()).not.toContain(SECRET);
});

test("a password goes whatever signs it has, and its host stays", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."a1:/?#@%&='") }), (signs) => {
      const { message } = new PactError("mine", `no postgres://app:p${signs}@db.invalid/shop here`);
      expect(message).toBe("no postgres://[redacted]@db.invalid/shop here");
    }),
    { seed: 1 },
  );
});

test.each([
  "https://registry.invalid/@scope/name?page=2",
  "http://localhost:3000/users/ana@mail.invalid",
  "http://[::1]:3000/@ana",
  '{"url":"https://a.invalid:8080","to":"ana@mail.invalid"}',
  "://a:".repeat(100_000),
])("text without credentials stays as it is: %#", (text) => {
  expect(new PactError("mine", text).message).toBe(text);
});
