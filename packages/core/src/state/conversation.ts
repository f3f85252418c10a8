// How messages and files are known in a value, where no schema is at hand.
import { type Fields, isPlainObject } from "./containers.ts";

const ROLES: readonly unknown[] = ["user", "assistant", "tool"];

/** Whether a value is a list of messages, as far as its last item tells. */
export function isConversation(list: unknown): boolean {
  return Array.isArray(list) && list.slice(-1).every(isMessage);
}

export function isMessage(item: unknown): boolean {
  return isPlainObject(item) && ROLES.includes(item.role) && typeof item.content === "string";
}

/** A file, as a message attaches it. */
export interface FileLike {
  readonly mediaType: string;
  readonly data: unknown;
}

/** Hands `look` each part of a value that has parts of its own, outermost first. It goes on inside unless told `false`. */
export function lookThrough(value: unknown, look: (part: object) => boolean): void {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value) || !look(value)) return;
  if (Array.isArray(value) || value instanceof Map || value instanceof Set)
    for (const part of value) lookThrough(part, look);
  else for (const name in value) lookThrough((value as Fields)[name], look);
}

export function isFile(part: object): part is FileLike {
  const { mediaType, data } = part as FileLike;
  return typeof mediaType === "string" && (typeof data === "string" || ArrayBuffer.isView(data));
}

/** At any depth. They are added to `files`. */
export function filesOf(value: unknown, files: FileLike[] = []): FileLike[] {
  if (typeof value === "object") {
    lookThrough(value, (part) => {
      if (isFile(part)) files.push(part);
      // What a model gives as a call's arguments is attached to nothing.
      else if (isMessage(part)) filesOf((part as Fields).attachments, files);
      else return true;
      return false;
    });
  }
  return files;
}
