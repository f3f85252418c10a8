export type { McpOptions } from "./options.ts";
export type { McpResult } from "./result.ts";
export { connectMcp, type McpConnection } from "./server.ts";
export type { McpTool } from "./tool.ts";
