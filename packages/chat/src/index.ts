export { chatHandler } from "./handler.ts";
export type { ChatOptions, ChatUser } from "./options.ts";
export { chatThread } from "./thread.ts";
