// Whoever clears a call is shown every untrusted value that it will use. This tries each way to bind an argument.
import { defineTool, graph, key, type Node, node, seal } from "pactgraph";
import { agent, messagesKey, stream } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import * as approvals from "../src/approvals.ts";
import { call, scripted, serve } from "./harness.ts";

afterEach(() => void vi.restoreAllMocks());

const state = { chat: messagesKey({ memoryClass: "thread" }), customerId: key(z.string()), to: key(z.string()) };
const inbox = defineTool({ name: "inbox", effects: [], input: z.object({}), call: () => "mallory" });
const echo = fakeModel("echo", ({ messages }) => messages.at(-1)?.content ?? "");
const own = node(state, { writes: ["to"], run: (_, { exit }) => exit.done({ to: "boss" }) });
const given = node(state, {
  reads: ["customerId"],
  writes: ["to"],
  run: ({ customerId }, { exit }) => exit.done({ to: customerId }),
});
const fetched = node(state, {
  writes: ["to"],
  contract: { requiredCapabilities: [inbox] },
  run: async (_, { use, exit }) => exit.done({ to: await use(inbox)({}) }),
});
const retold = stream(state, {
  reads: ["to"],
  writes: ["to"],
  model: echo,
  prompt: ({ to }) => to,
  apply: (to, { exit }) => exit.done({ to }),
});

/** How the bound key gets its value, and the settings in which that is untrusted. */
const ORIGINS: Record<string, [nodes: Record<string, Node>, untrustedIn: string[]]> = {
  code: [{ own }, []],
  input: [{ given }, ["strict"]],
  tool: [{ fetched }, ["strict"]],
  model: [{ fetched, retold }, ["default", "strict"]],
};

const CASES = ["default", "strict"].flatMap((setting) =>
  Object.keys(ORIGINS).flatMap((origin) => [1, 2].map((toolConcurrency) => ({ setting, origin, toolConcurrency }))),
);

/** The user approves whatever they are offered. */
async function approveAll({ setting, origin, toolConcurrency }: (typeof CASES)[number]) {
  const [nodes, untrustedIn] = ORIGINS[origin] as (typeof ORIGINS)[string];
  const used: string[] = [];
  const sending = (name: string) =>
    defineTool({
      name,
      effects: ["external-state-change"],
      input: z.object({ to: z.string() }),
      call: ({ to }) => void used.push(to),
    });
  const [mail, note] = [sending("mail"), sending("note")];
  const { model } = scripted("brain", [[call("mail", { to: "boss" })], ["Done."]]);
  const answer = agent(state, {
    messages: "chat",
    model,
    reads: ["to"],
    tools: [note, { tool: mail, bind: { to: "to" } }],
    toolConcurrency,
  });
  const names = [...Object.keys(nodes), "answer"];
  const sealed = seal(
    graph(state, {
      name: "desk",
      input: ["chat", "customerId"],
      ...(setting === "strict" && { untrusted: ["customerId"] }),
      nodes: { ...nodes, answer },
      start: names[0],
      edges: Object.fromEntries(names.map((name, index) => [name, names[index + 1] ?? "done"])),
    } as never),
  );
  const { say, post, history } = await serve(sealed, [model, echo, inbox, mail, note], { canAnswer: () => true });

  const shown = await (await say("Reply to it.")).text();
  const [question, reply] = await history();
  const parts = reply?.parts.map((part) =>
    "approval" in part
      ? { ...part, state: "approval-responded", approval: { ...part.approval, approved: true } }
      : part,
  );
  await (await post("", { id: "c", messages: [question, { ...reply, parts }] })).text();
  return { used, unseen: untrustedIn.includes(setting) ? used.filter((to) => !shown.includes(to)) : [] };
}

test.each(CASES)("$setting: a user clears nothing unseen from $origin, $toolConcurrency at a time", async (one) => {
  const { used, unseen } = await approveAll(one);
  expect(unseen).toEqual([]);
  if (one.origin === "code") expect(used).toEqual(["boss"]);
});

test.each(["default", "strict"])("%s: they do, if the chat is not told what a question clears", async (setting) => {
  const { approvalsFor } = approvals;
  vi.spyOn(approvals, "approvalsFor").mockImplementation((settings, user, waiting) =>
    approvalsFor(
      settings,
      user,
      waiting.map((item) => ({ ...item, clears: [] })),
    ),
  );
  expect((await approveAll({ setting, origin: "model", toolConcurrency: 1 })).unseen).toEqual(["mallory"]);
});
