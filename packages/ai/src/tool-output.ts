// What an AI SDK tool's `toModelOutput` gives, as a message.
import type { Attachment, Message } from "pactgraph";

/** The fields of every kind of part, in AI SDK 6 and 7. */
interface OutputPart {
  type: string;
  text?: string;
  mediaType?: string;
  filename?: string;
  url?: string | URL;
  data?: string | Uint8Array | ArrayBuffer | OutputPart;
}

export interface ModelOutput {
  type: string;
  value?: unknown;
  reason?: string;
}

export function messageOf({ type, value, reason }: ModelOutput): Pick<Message, "content" | "attachments" | "isError"> {
  if (type === "execution-denied") return { content: reason ?? "The call was denied.", isError: true };
  if (type !== "content") {
    const content = type.endsWith("text") ? String(value) : JSON.stringify(value ?? null);
    return { content, ...(type.startsWith("error") && { isError: true }) };
  }
  const parts = (value as OutputPart[]).map(read);
  const attachments = parts.filter((part) => typeof part !== "string");
  const content = parts.filter((part) => typeof part === "string").join("\n");
  return { content, ...(attachments.length > 0 && { attachments }) };
}

function read(part: OutputPart): string | Attachment {
  const { type, filename, mediaType = type === "image-url" ? "image/*" : "application/octet-stream" } = part;
  const { text, url, data } = typeof part.data === "object" && "type" in part.data ? part.data : part;
  if (text !== undefined) return text;
  if (url === undefined && data === undefined) return `A part of the type ${JSON.stringify(type)} is left out.`;
  const bytes = (): Uint8Array =>
    new Uint8Array(typeof data === "string" ? Buffer.from(data, "base64") : (data as Uint8Array));
  return {
    mediaType: mediaType.includes("/") ? mediaType : `${mediaType}/*`,
    data: url === undefined ? bytes() : String(url),
    ...(filename && { filename }),
  };
}
