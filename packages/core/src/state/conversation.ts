import { isPlainObject } from "./containers.ts";

const ROLES: readonly unknown[] = ["user", "assistant", "tool"];

/** Whether a value is a list of messages, as far as its last item tells. */
export function isConversation(list: unknown): boolean {
  return Array.isArray(list) && list.slice(-1).every(isMessage);
}

export function isMessage(item: unknown): boolean {
  return isPlainObject(item) && ROLES.includes(item.role) && typeof item.content === "string";
}
