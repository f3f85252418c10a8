import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";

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
