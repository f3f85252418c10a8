import { execute, PactError, type RunEvent } from "pactgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { call, desk, spy, WRITES, waitingIn } from "./support/desk.ts";

const png = (size = 3) => ({ mediaType: "image/png", data: new Uint8Array(size).fill(7) });
const UNASKED = { approveAbove: "destructive" } as const;

test("what a provider needs back stays on its message, also across an approval", async () => {
  const data = (signature: string) => ({ type: "provider-data", data: { signature } }) as const;
  const replies = [
    [call("write"), data("first")],
    [{ type: "text", text: "Done." } as const, data("last")],
  ];
  const { start, resume, brain } = desk([spy("write", WRITES)], replies);
  const { id } = waitingIn(await start());
  const run = await resume({ answers: { [id]: { value: true } } });
  expect(brain.calls[1]?.messages[1]?.providerData).toEqual({ signature: "first" });
  expect(run).toMatchObject({ output: { chat: [{}, {}, {}, { providerData: { signature: "last" } }] } });
});

test("a fake model scripts reasoning and every count of tokens", async () => {
  const usage = { inputTokens: 9, outputTokens: 5, cachedInputTokens: 4, cacheWriteTokens: 3, reasoningTokens: 2 };
  const reply = [
    { type: "reasoning", text: "Hm." },
    { type: "text", text: "Yes." },
    { type: "usage", ...usage },
  ] as const;
  expect(await desk([], [reply]).start()).toMatchObject({ usage, output: { chat: [{}, { content: "Yes." }] } });
});

test("an offer is strict where its tool says so, and a call's events carry the model's id", async () => {
  const { start, brain } = desk([spy("a", { strict: true }), spy("b")], [[call("b", { path: "x" }, "id-7")]]);
  const events: RunEvent[] = [];
  await start({ onEvent: (event) => events.push(event) });
  expect(brain.calls[0]?.tools?.map(({ strict }) => strict)).toEqual([true, undefined]);
  expect(events.filter((event) => "toolCallId" in event)).toMatchObject([
    { type: "call-start", toolCallId: "id-7" },
    { type: "call-end", toolCallId: "id-7" },
  ]);
});

describe("toMessage", () => {
  test("gets the arguments that the tool got, and its attachments and isError reach the model", async () => {
    const shot = spy("shot", {
      input: z.object({ path: z.string().transform((path) => `root/${path}`) }),
      toMessage: async (result, { args, toolCallId }) => ({
        content: JSON.stringify([result, args, toolCallId]),
        attachments: [{ mediaType: "image/png", data: Buffer.from([7, 7, 7]) }],
      }),
    });
    const sad = spy("sad", { toMessage: () => ({ content: "No.", isError: true }) });
    const { start, told } = desk([shot, sad], [[call("shot"), call("sad")]]);
    await start();
    expect(told()).toStrictEqual([
      { role: "tool", toolCallId: "shot", content: '["shot ok",{"path":"root/a"},"shot"]', attachments: [png()] },
      { role: "tool", toolCallId: "sad", content: "No.", isError: true },
    ]);
  });

  test.each([
    ["throws", () => Promise.reject(new Error("Broken."))],
    ["gives nothing", () => undefined],
    ["attaches a path", () => ({ content: "", attachments: [{ mediaType: "image/png", data: "a.png" }] })],
  ])("that %s causes no doubt, and does not show the plain result", async (_, toMessage) => {
    const write = spy("write", { ...WRITES, toMessage: toMessage as never }, () => "secret");
    const { start, told } = desk([write], [[call("write")]], UNASKED);
    expect((await start()).status).toBe("completed");
    expect(told()[0]?.content).toMatch(/^The call was made, but(?!.*secret)/);
  });
});

describe("a tool's attachment", () => {
  test.each([
    [{ maxAttachmentBytes: 100 }, 101],
    [{}, 17 * 1024 * 1024],
  ])("that is too large is left out, and the model is told: %j", async (spec, size) => {
    const write = spy("write", { ...WRITES, toMessage: () => ({ content: "Shot.", attachments: [png(size), png()] }) });
    const { start, told } = desk([write], [[call("write")]], { ...UNASKED, ...spec });
    await start();
    expect(told()).toMatchObject([{ content: expect.stringContaining("1 of 2 attachments"), attachments: [png()] }]);
  });

  test("past the run's valueBytes causes no doubt", async () => {
    const { start, told } = desk([spy("write", WRITES, () => png(5000))], [[call("write")]], UNASKED);
    expect((await start({ limits: { valueBytes: 4000 } })).status).toBe("completed");
    expect(told()[0]?.content).toMatch(/^The call was made.*4000 bytes \(valueBytes\)/);
  });

  test("can be given to settle a doubt, which a limit met inside the tool still is", async () => {
    const write = spy("write", WRITES, () => Promise.reject(new PactError("limit_exceeded", "Halfway.")));
    const { start, resume, told } = desk([write], [[call("write")]], UNASKED);
    const { id } = waitingIn(await start());
    const toolResult = { content: "Shot.", attachments: [png()] };
    await resume({ resolutions: { [id]: { action: "complete", writes: { toolResult } } } });
    expect(told()).toMatchObject([toolResult]);
  });
});

describe("a user's attachment", () => {
  const send = (attachments: unknown) => {
    const { build, options, brain } = desk([], []);
    const chat = [{ role: "user", content: "Look.", attachments }] as never;
    return {
      brain,
      journal: options.journal,
      run: execute(build(), { chat }, { ...options, limits: { valueBytes: 4000 } }),
    };
  };

  test("may be a Buffer", async () => {
    const { brain, run } = send([{ ...png(), data: Buffer.from([7, 7, 7]) }]);
    await run;
    expect(brain.calls[0]?.messages[0]?.attachments).toStrictEqual([png()]);
  });

  test.each([png().data, "https://example.com/a.png", "data:image/png;base64,BwcH"])("is sent: %s", async (data) => {
    const { brain, run } = send([{ ...png(), data }]);
    await run;
    expect(brain.calls[0]?.messages[0]?.attachments).toEqual([{ ...png(), data }]);
  });

  test.each([
    [png(), "input_invalid", "list of attachments"],
    [[{ ...png(), mediaType: "png" }], "input_invalid", "needs a mediaType"],
    [[{ ...png(), filename: 1 }], "input_invalid", "filename"],
    ...["a.png", "C:\\a.png", "file:///a.png", "BwcH", [7], undefined].map(
      (data) => [[{ ...png(), data }], "input_invalid", "needs data"] as const,
    ),
    [[png(4001)], "limit_exceeded", "valueBytes"],
  ] as const)("is refused before anything is stored: %#", async (attachments, code, words) => {
    const { journal, run } = send(attachments);
    await expect(run).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
    await expect(async () => journal.read("r")).rejects.toMatchObject({ code: "run_not_found" });
  });
});
