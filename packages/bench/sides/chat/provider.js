import { createOpenAI } from "@ai-sdk/openai";

export const replayModel = (baseURL) => createOpenAI({ baseURL, apiKey: "none" }).chat("replay");
