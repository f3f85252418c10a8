// Content as the JSON of one attribute, without what a span must not hold.

/** How many bytes of files one attribute may hold, over all of them. */
const FILE_BYTES = 32 * 1024;

/** Lets files into an attribute for as long as they fit. */
export class FileBudget {
  #left = FILE_BYTES;

  admits(size: number): boolean {
    if (size > this.#left) return false;
    this.#left -= size;
    return true;
  }
}

/** A file's bytes, or the base64 that stands for them. */
export type FileData = Uint8Array | string;

export function sizeOf(data: FileData): number {
  return Buffer.byteLength(data, "base64");
}

export function base64Of(data: FileData): string {
  return typeof data === "string" ? data : Buffer.from(data).toString("base64");
}

export function isDataUrl(text: string): boolean {
  return /^data:[^\s,]*,/i.test(text);
}

/** A tool may take or give what JSON cannot hold, such as a cycle. That costs the attribute, and not the span. */
export function toJson(value: unknown, budget = new FileBudget()): string | undefined {
  function replace(this: Record<string, unknown>, key: string, converted: unknown): unknown {
    if (key === "providerData") return undefined;
    const file = fileAt(this, key);
    if (file === undefined) return converted;
    return budget.admits(sizeOf(file)) ? base64Of(file) : `[${sizeOf(file)} bytes]`;
  }
  try {
    return JSON.stringify(value, replace);
  } catch {
    return undefined;
  }
}

/** Finds bytes, a data URL, or base64 in the shapes that MCP and the AI SDK give a file. */
function fileAt(holder: Record<string, unknown>, key: string): FileData | undefined {
  const value = holder[key];
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (typeof value !== "string") return undefined;
  const typed = "mimeType" in holder || "mediaType" in holder;
  return (key === "data" && typed) || (key === "blob" && "uri" in holder) || isDataUrl(value) ? value : undefined;
}
