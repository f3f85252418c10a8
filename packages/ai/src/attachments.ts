// Attachments as a provider takes them. A URL is passed on, and never fetched.
import type { Attachment } from "pactgraph";
import type { ContentOf } from "./sdk.ts";
import type { Target } from "./target.ts";

type UserPart = ContentOf<"user">;
type Output = Extract<ContentOf<"tool">, { type: "tool-result" }>["output"];
type ResultPart = Extract<Output, { type: "content" }>["value"][number];

const TEXT = /^text\/|^application\/(.+\+)?(json|xml|yaml)\b/;
const IMAGE = /^image\/(png|jpeg|gif|webp|\*)$/;
const GOOGLE_MEDIA = /^(image\/(png|jpeg|webp|hei[cf]|\*)|audio\/.+|video\/.+)$/;

export function userPart(attachment: Attachment, { version }: Target): UserPart {
  const { mediaType, filename } = attachment;
  const data = sourceOf(attachment);
  // Each provider takes different kinds of text file, and all of them take text.
  if (TEXT.test(mediaType) && !(data instanceof URL)) {
    return { type: "text", text: `${labelOf(attachment)}:\n${new TextDecoder().decode(data)}` };
  }
  const tagged = data instanceof URL ? { type: "url", url: data } : { type: "data", data };
  return { type: "file", mediaType, ...(filename && { filename }), data: version === "v4" ? tagged : data } as UserPart;
}

/** Nothing, where the file has to follow in a user's turn because a tool's result cannot hold it. */
export function resultPart(attachment: Attachment, target: Target): ResultPart | undefined {
  const { provider, version } = target;
  const { mediaType, filename } = attachment;
  const data = sourceOf(attachment);
  // Given a URL in a result, some providers download it themselves.
  if (data instanceof URL || version === "v2" || !/anthropic|^google|\.responses$/.test(provider)) return undefined;
  if (!IMAGE.test(mediaType) && mediaType !== "application/pdf") return undefined;
  if (version === "v4") return userPart(attachment, target) as ResultPart;
  const file = { mediaType, data: Buffer.from(data).toString("base64") };
  return IMAGE.test(mediaType)
    ? { type: "image-data", ...file }
    : { type: "file-data", ...file, ...(filename && { filename }) };
}

export function isReadable({ mediaType, data }: Attachment, { family }: Target): boolean {
  const isBytes = typeof data !== "string" || data.startsWith("data:");
  if (TEXT.test(mediaType)) return isBytes;
  if (mediaType === "application/pdf") return isBytes || family !== "other";
  return (family === "google" ? GOOGLE_MEDIA : IMAGE).test(mediaType);
}

export function labelOf({ mediaType, filename }: Attachment): string {
  return `The ${mediaType} file${filename ? ` ${JSON.stringify(filename)}` : ""}`;
}

function sourceOf(attachment: Attachment): Uint8Array | URL {
  const { data } = attachment;
  if (data instanceof Uint8Array) return data;
  if (typeof data !== "string" || !URL.canParse(data)) {
    throw new TypeError(`${labelOf(attachment)} has data that is neither bytes nor a URL. Decode base64 to bytes.`);
  }
  const head = /^data:[^,]*;base64,/.exec(data)?.[0];
  return head ? Buffer.from(data.slice(head.length), "base64") : new URL(data);
}
