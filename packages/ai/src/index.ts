export { type AiModelOptions, aiModel } from "./model.ts";
export { type AiToolOptions, aiTool } from "./tool.ts";
