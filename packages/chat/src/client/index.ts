export { type FollowChatOptions, type FollowedChat, followChat } from "./follow-chat.ts";
