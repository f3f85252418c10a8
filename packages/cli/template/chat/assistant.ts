// One turn of a conversation. The key "chat" carries on from each turn to the next.
import { createRegistry, defineModel, graph, model, seal } from "pactgraph";
import { agent, keepLast, messagesKey } from "pactgraph/nodes";

const state = { chat: messagesKey({ memoryClass: "thread" }) };

const answer = agent(state, {
  messages: "chat",
  model: model("brain"),
  system: "Be brief and kind.",
  prepare: keepLast({ tokens: 8000 }),
  tools: [],
});

// A fake. For a real model, use aiModel(anthropic("…"), { name: "brain" }), from "pactgraph/ai".
const brain = defineModel({
  name: "brain",
  async *stream({ messages }) {
    const reply = `I am a fake model. You said: ${messages.at(-1)?.content}`;
    for (const text of reply.split(/(?= )/)) yield { type: "text", text };
  },
});

export const registry = createRegistry([brain]);
export const assistant = seal(
  graph(state, {
    name: "assistant",
    input: ["chat"],
    output: [],
    nodes: { answer },
    start: "answer",
    edges: { answer: "done" },
  }),
);

// For the pactgraph command.
export default { graph: assistant, registry };
