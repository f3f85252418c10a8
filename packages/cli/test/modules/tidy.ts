import { createRegistry, defineTool } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { z } from "zod";

const remove = defineTool({
  name: "remove",
  effects: ["external-state-change"],
  input: z.object({}),
  call: () => "Removed.",
});
const brain = fakeModel("brain", ({ messages }) =>
  messages.at(-1)?.role === "tool" ? "Done." : [{ type: "tool-call", id: "1", name: "remove", args: {} }],
);

export default {
  graph: agent({ chat: messagesKey() }, { messages: "chat", model: brain, tools: [remove] }),
  registry: createRegistry([brain, remove]),
};
