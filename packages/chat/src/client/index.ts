export { type FollowChatOptions, type FollowedChat, type Following, followChat } from "./follow-chat.ts";
