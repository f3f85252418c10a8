import fc from "fast-check";
import type { Message } from "pactgraph";
import { keepLast } from "pactgraph/nodes";
import { expect, test } from "vitest";

const user = (content: string): Message => ({ role: "user", content });

/** A user's message, or a reply with its results. */
function turn(calls: number, place: number): Message[] {
  if (calls === 0) return [user(`${place}`)];
  const toolCalls = Array.from({ length: calls }, (_, call) => ({ id: `${place}.${call}`, name: "t", args: {} }));
  const results = toolCalls.map(({ id }): Message => ({ role: "tool", toolCallId: id, content: "ok" }));
  return [{ role: "assistant", content: "", toolCalls }, ...results];
}

test("it keeps as many whole turns as fit, and at least the last", () => {
  const property = fc.property(fc.array(fc.nat(3)), fc.integer({ min: 1, max: 12 }), (sizes, limit) => {
    const turns = sizes.map(turn);
    const endings = turns.map((_, from) => turns.slice(from).flat());
    const expected = endings.find(({ length }) => length <= limit) ?? turns.at(-1) ?? [];
    expect(keepLast({ messages: limit })(turns.flat())).toEqual(expected);
    expect(keepLast({ tokens: limit * 10, count: () => 10 })(turns.flat())).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("its estimate counts text, arguments and files", () => {
  const long = "x".repeat(4000);
  const heavy: Message[] = [
    user(long),
    { role: "assistant", content: "", toolCalls: [{ id: "1", name: "t", args: { long } }] },
    { ...user(""), attachments: [{ mediaType: "image/png", data: "https://example.com/a.png" }] },
  ];
  for (const message of heavy) {
    expect(keepLast({ tokens: 1000 })([message, user("Hi")])).toHaveLength(1);
    expect(keepLast({ tokens: 2000 })([message, user("Hi")])).toHaveLength(2);
  }
});

test.each([undefined, {}, { messages: 0 }, { tokens: 1.5 }, { token: 5 }])("%j is refused", (limits) => {
  expect(() => keepLast(limits as never)).toThrow(expect.objectContaining({ code: "contract_invalid" }));
});
