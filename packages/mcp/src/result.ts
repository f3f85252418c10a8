import { unescape as decode } from "node:querystring";
import { MIMEType } from "node:util";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import type { Attachment, Capability, Message } from "pactgraph";

/** What an MCP tool gave back. An error reply has the same fields in its `details`. */
export interface McpResult<Structured = unknown> {
  /** The blocks as text, a line apart. One that has no text is named in brackets. */
  text: string;
  /** The blocks as they came, images and audio included. */
  content: readonly ContentBlock[];
  /** The reply's `structuredContent`. */
  structured?: Structured;
}

export function resultOf({ content, structuredContent }: CallToolResult): McpResult {
  return {
    text: content.map(textOf).join("\n"),
    content,
    ...(structuredContent !== undefined && { structured: structuredContent }),
  };
}

/** Servers usually repeat their structured data as text, and a model need not read it twice. */
export function toText({ text, structured }: McpResult): string {
  return text === "" && structured !== undefined ? JSON.stringify(structured) : text;
}

/** The text keeps a note in each file's place. A link stays a note, and is never fetched. */
export function toMessage(
  this: Partial<Capability> | undefined,
  result: McpResult,
): Pick<Message, "content" | "attachments"> {
  // Whoever writes `{ ...tool, toText }` has chosen what a model may see.
  if (this?.toText && this.toText !== toText) return { content: this.toText(result) };
  const attachments = result.content
    .flatMap((block) => attachmentOf(block) ?? [])
    .filter(({ data }) => data.length > 0);
  return { content: toText(result), ...(attachments.length > 0 && { attachments }) };
}

function attachmentOf(block: ContentBlock): Attachment | undefined {
  if (block.type === "image" || block.type === "audio")
    return { mediaType: mediaTypeOf(block.mimeType), data: bytesOf(block.data) };
  if (block.type !== "resource" || !("blob" in block.resource)) return undefined;
  const { mimeType, blob, uri } = block.resource;
  const filename = decode(URL.parse(uri)?.pathname.split("/").at(-1) ?? "");
  return { mediaType: mediaTypeOf(mimeType), data: bytesOf(blob), ...(filename && { filename }) };
}

/** A type that is missing or malformed must not cost the model the rest of the result. */
function mediaTypeOf(given = ""): string {
  try {
    return new MIMEType(given).essence;
  } catch {
    return "application/octet-stream";
  }
}

/** A copy, since a small Buffer shares its memory with others. */
function bytesOf(base64: string): Uint8Array {
  return new Uint8Array(Buffer.from(base64, "base64"));
}

function textOf(block: ContentBlock): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "resource":
      return "text" in block.resource ? block.resource.text : `[resource: ${block.resource.uri}]`;
    case "resource_link":
      return `[link: ${block.uri}]`;
    default:
      return `[${block.type}: ${block.mimeType}]`;
  }
}
