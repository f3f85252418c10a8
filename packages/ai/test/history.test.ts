import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import fc from "fast-check";
import type { Attachment, Message } from "pactgraph";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ask } from "./harness.ts";
import { connect, PROVIDERS } from "./providers.ts";

const user = (content: string): Message => ({ role: "user", content });
const calling = (content: string, ...ids: string[]): Message => ({
  role: "assistant",
  content,
  toolCalls: ids.map((id) => ({ id, name: "look", args: {} })),
});
const result = (toolCallId: string, content: string): Message => ({ role: "tool", toolCallId, content });
const GO = user("Go.");

const bytes = new Uint8Array([137, 80, 78, 71, 13, 10, 26, 10, 1]);
const BASE64 = Buffer.from(bytes).toString("base64");
const image: Attachment = { mediaType: "image/png", data: bytes };
const pdf: Attachment = { mediaType: "application/pdf", data: bytes, filename: "bill.pdf" };

describe.each(PROVIDERS)("%s", (provider) => {
  async function send(messages: Message[], onWarning = vi.fn()) {
    const { model, sent } = await connect(provider, [{ text: "Fine." }], { onWarning });
    expect(await ask(model, { messages })).toMatchObject({ error: undefined, text: "Fine." });
    return sent();
  }

  test.each<[string, Message[], RegExp]>([
    ["a call with no result", [GO, calling("", "a"), user("Stop.")], /outcome is unknown.*Stop\./],
    ["one of two results", [GO, calling("", "a", "b"), result("b", "second")], /outcome is unknown.*second/],
    ["a result after the next question", [GO, calling("", "a"), user("Well?"), result("a", "late")], /late.*Well/],
    ["a result given twice", [GO, calling("", "a"), result("a", "old"), result("a", "newer")], /newer/],
    ["an empty error", [GO, calling("", "a"), { ...result("a", ""), isError: true }], /gave no reason/],
    ["blank text before a call", [GO, calling("\n\n", "a"), result("a", "x")], /^(?!.*\\n\\n)/],
    ["an empty reply and question", [GO, calling(""), user(" ")], /\(empty\).*\(empty\)/],
    ["half an emoji", [user("a\ud83d"), calling("b\ud83d", "a"), result("a", "\ude00c")], /a\uFFFD.*b\uFFFD.*\uFFFDc/],
    ["ids that repeat", [GO, calling("", "a", "a"), result("a", "one"), result("a", "two")], /one.*two/],
    ["another provider's id", [GO, calling("", "f.x:".repeat(20)), result("f.x:".repeat(20), "found")], /found/],
    ["no question first", [calling("Hm."), calling("", "a"), result("a", "found")], /Hm\..*found/],
  ])("a history with %s is repaired", async (_, messages, seen) => {
    expect(await send(messages)).toMatch(seen);
  });

  test("any history is accepted", async () => {
    const { model } = await connect(provider, [{ text: "Fine." }]);
    const content = fc.constantFrom("", " \n", "text", "\ud83d", "\\ud83d");
    const id = fc.constantFrom("a", "b", "", "c:1");
    const args = fc.oneof(content, fc.dictionary(content, content, { maxKeys: 2 }));
    const toolCalls = fc.array(fc.record({ id, name: fc.constantFrom("look", "2 x", ""), args }), { maxLength: 3 });
    const attachments = fc.subarray([image, pdf]);
    const message = fc.oneof(
      fc.record<Message>({ role: fc.constant("user"), content, attachments }),
      fc.record<Message>({ role: fc.constant("assistant"), content, toolCalls }),
      fc.record<Message>({ role: fc.constant("tool"), content, toolCallId: id, isError: fc.boolean(), attachments }),
    );
    const accepted = fc.asyncProperty(fc.array(message, { maxLength: 8 }), async (all) => {
      const answers = ({ role, toolCallId }: Message, at: number) =>
        role !== "tool" || all.slice(0, at).some(({ toolCalls }) => toolCalls?.some(({ id }) => id === toolCallId));
      expect((await ask(model, { messages: all.filter(answers) })).error).toBeUndefined();
    });
    await fc.assert(accepted, { seed: 1, numRuns: 60 });
  });

  test.each<[string, Attachment, string]>([
    ["an image", image, BASE64],
    ["a PDF", pdf, BASE64],
    ["a data URL", { ...image, data: `data:image/png;base64,${BASE64}` }, BASE64],
    ["a text file", { mediaType: "text/csv", data: Buffer.from("año,1") }, "año,1"],
  ])("%s reaches the model from a user, a tool and a tool's error", async (_, attachment, seen) => {
    const answer = { ...result("a", ""), attachments: [attachment] };
    expect(await send([{ ...user(""), attachments: [attachment] }])).toContain(seen);
    for (const message of [answer, { ...answer, isError: true }]) {
      const sent = await send([GO, calling("", "a", "b"), message, result("b", "x")]);
      expect(sent.split(seen)).toHaveLength(2);
      expect(sent).not.toContain(`\\"${seen}`);
    }
  });

  test("a URL is passed on, and not fetched", async () => {
    const fetched = vi.fn((_, response) => response.end());
    const files = createServer(fetched);
    await once(files.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void files.close());
    const data = `http://127.0.0.1:${(files.address() as AddressInfo).port}/a.png`;
    const attachments = [{ ...image, data }];
    const sent = await send([{ ...GO, attachments }, calling("", "a"), { ...result("a", "x"), attachments }]);
    expect([sent.split(data).length - 1, fetched.mock.calls.length]).toEqual([2, 0]);
  });

  test("a tool's file that the provider cannot read is named in its place, with a warning", async () => {
    const onWarning = vi.fn();
    const attachments = [{ mediaType: "image/svg+xml", data: bytes }];
    const sent = await send([GO, calling("", "a"), { ...result("a", "x"), attachments }], onWarning);
    expect(sent).toContain("The image/svg+xml file cannot be shown");
    expect(onWarning).toHaveBeenCalledWith(expect.objectContaining({ feature: "attachment" }));
  });
});

test("Anthropic gets a tool's image inside the result", async () => {
  const { model, requests } = await connect("anthropic", [{ text: "Fine." }]);
  await ask(model, { messages: [GO, calling("", "a"), { ...result("a", "Shot"), attachments: [image] }] });
  const content = [{ text: "Shot" }, { type: "image", source: { data: BASE64 } }];
  expect(requests[0]?.body).toMatchObject({ messages: [{}, {}, { content: [{ type: "tool_result", content }] }] });
});

test.each([
  [{ mediaType: "image/png", data: BASE64 }, "neither bytes nor a URL"],
  [{ mediaType: "audio/wav", data: bytes }, "kind of attachment"],
])("a user's attachment that cannot be sent fails before any request", async (attachment, named) => {
  const { model, requests } = await connect("anthropic", []);
  expect((await ask(model, { messages: [{ ...GO, attachments: [attachment] }] })).error?.message).toContain(named);
  expect(requests).toEqual([]);
});
