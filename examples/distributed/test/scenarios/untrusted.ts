import { defineTool, edit, key, map, node, selectTool } from "pactgraph";
import { human, receive, tool } from "pactgraph/nodes";
import { expect } from "vitest";
import { z } from "zod";
import type { Scenario } from "../scenario.ts";
import { line, SINGLE_SHOT } from "./parts.ts";

const state = {
  email: key(z.string()),
  links: key(z.array(z.string()), { default: ["a", "b"] }),
  link: key(z.string()),
  pages: key(z.array(z.string()), { default: [], reduce: (all, more) => void all.push(...more) }),
  form: key(z.object({ text: z.string(), seen: z.boolean() })),
  order: key(z.string()),
  note: key(z.string()),
};

const input = z.string();
const page = defineTool({ name: "untrusted-page", effects: [], input, call: (link) => `page ${link}` });
const orders = defineTool({ name: "trusted-orders", trustedResult: true, effects: [], input, call: () => "o1" });
export const untrustedTools = [page, orders];

export const untrusted: Record<string, Scenario> = {
  "sources follow values and routes, and a person sees all that an effect will read": () => {
    const sent: unknown[] = [];
    const nodes = {
      order: node(state, {
        writes: ["order"],
        contract: { requiredCapabilities: [selectTool({ name: orders.name })] },
        run: (_, { exit, sources }) => exit.done({ order: `o${sources.length}` }),
      }),
      fill: node(state, {
        reads: ["email"],
        writes: ["form"],
        run: ({ email }, { exit, sources }) => exit.done({ form: { text: `${email} (${sources})`, seen: false } }),
      }),
      mark: node(state, {
        writes: ["form"],
        run: (_, { exit }) => exit.done({ form: edit((form) => void Object.assign(form, { seen: true })) }),
      }),
      read: map(state, {
        over: "links",
        as: "link",
        each: tool(state, {
          reads: ["link"],
          writes: ["pages"],
          capability: page,
          args: ({ link }) => link,
          apply: (text, { exit }) => exit.done({ pages: [text] }),
        }),
      }),
      hear: receive(state, {
        topic: "go",
        payload: z.string(),
        writes: ["note"],
        apply: (note, { exit }) => exit.done({ note }),
      }),
      ask: human(state, {
        clears: { done: "send" },
        ask: () => "Send?",
        answer: z.null(),
        apply: (_, { exit }) => exit.done(),
      }),
      send: node(state, {
        reads: ["order", "form", "pages"],
        contract: SINGLE_SHOT,
        run: (values, { exit }) => exit.done(void sent.push(values)),
      }),
      close: node(state, { writes: ["link"], run: (_, { exit }) => exit.done({ link: "closed" }) }),
    };
    const edges = {
      ...{ order: "fill", fill: "mark", mark: "read", read: "hear", ask: "send", send: "close", close: "done" },
      hear: [{ when: ({ note }: { note: string }) => note === "stop", to: "done" }, "ask"],
    };
    return {
      graph: line(state, nodes, { name: "untrusted", input: ["email"], untrusted: ["email"], edges }),
      async play(run) {
        await run.execute({ email: "hi" });
        await run.send("go", "now");
        const prompt = [
          'Send?\n\n"send" will run with these values:',
          '  "order": "o0"',
          '  "form" (untrusted, from "input:email"): {"text":"hi (input:email)","seen":true}',
          '  "pages" (untrusted, from "tool:untrusted-page"): ["page a","page b"]',
          'Untrusted content from "topic:go" has led here.',
        ].join("\n");
        expect([(await run.resume()).waiting, sent]).toEqual([[{ node: "ask", prompt }], []]);
        const { status, entries } = await run.answer("ask", null);
        expect([status, sent.length]).toEqual(["completed", 1]);
        // The person has chosen the way on, so what is written there owes nothing to the message.
        expect([entries.note?.sources, entries.link?.sources]).toEqual([["topic:go"], undefined]);
      },
    };
  },
};
