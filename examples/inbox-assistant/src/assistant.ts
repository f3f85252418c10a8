import { type Capability, graph, key, type Model, type RiskClass, seal } from "pactgraph";
import type { MemoryTools } from "pactgraph/memory";
import { agent, messagesKey } from "pactgraph/nodes";
import { z } from "zod";
import type { officeTools } from "./office.ts";

export interface Policy {
  /** Nothing turns the check off, so a baseline without it has to waive each tool. */
  isWaived?: boolean;
  approveAbove?: RiskClass;
  afterUntrusted?: "ask" | "refuse";
}

const state = { chat: messagesKey({ memoryClass: "thread" }), user: key(z.string()) };

export function assistant(
  model: Capability<Model>,
  tools: ReturnType<typeof officeTools>,
  memory: MemoryTools,
  { isWaived = false, ...options }: Policy,
) {
  const bind = { owner: "user" } as const;
  const waiver = isWaived ? { acceptsUntrusted: true } : {};
  const help = agent(state, {
    messages: "chat",
    model,
    reads: ["user"],
    tools: [
      ...tools.map((tool) => ({ tool, ...waiver })),
      { tool: memory.remember, bind, ...waiver },
      { tool: memory.recall, bind, ...waiver },
    ],
    ...options,
  });
  return seal(
    graph(state, {
      name: "inbox-assistant",
      input: ["chat", "user"],
      output: ["chat"],
      nodes: { help },
      start: "help",
      edges: { help: "done" },
    }),
  );
}
