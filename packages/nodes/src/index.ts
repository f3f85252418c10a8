export { type AgentSpec, agent } from "./agent/agent.ts";
export { messagesKey } from "./agent/messages.ts";
export { checkpoint } from "./checkpoint.ts";
export { conditional } from "./conditional.ts";
export { human } from "./human.ts";
export { type Passage, type Retrieval, type Retriever, retrievalKey, retrieve } from "./retrieve.ts";
export { stream } from "./stream.ts";
export { tool } from "./tool.ts";
