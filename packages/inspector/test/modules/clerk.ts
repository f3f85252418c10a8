// An agent with the tools of the official MCP server for files. Its model is the worker's business.
import { model, seal } from "pactgraph";
import { connectMcp } from "pactgraph/mcp";
import { agent, messagesKey } from "pactgraph/nodes";

export async function clerkIn(server: string, folder: string) {
  const files = await connectMcp({ name: "files", command: process.execPath, args: [server, folder], trusted: true });
  const tools = [files.tool("list_directory"), { tool: files.tool("write_file"), editable: ["content"] }];
  const state = { chat: messagesKey({ memoryClass: "thread" }) };
  return {
    files,
    graph: seal(agent(state, { messages: "chat", model: model("brain"), system: "Keep the files.", tools })),
  };
}
