import type { Attachment } from "pactgraph";
import { listProblem } from "../shape.ts";

const MEDIA_TYPE = /^[\w.+-]+\/[\w.+*-]+ *(;.*)?$/;
/** A provider cannot read these: a `file:` URL, and a Windows path, whose drive letter passes for a scheme. */
const LOCAL = /^\s*(file|[a-z]):/i;

export function attachmentsProblem(attachments: unknown): string | false | undefined {
  return listProblem(attachments, "attachment", ({ mediaType, data, filename = "" }) => {
    if (typeof mediaType !== "string" || !MEDIA_TYPE.test(mediaType)) return 'needs a mediaType such as "image/png"';
    if (typeof filename !== "string") return "has a filename that is not a string";
    if (data instanceof Uint8Array || (typeof data === "string" && URL.canParse(data) && !LOCAL.test(data))) return;
    return "needs data that is a Uint8Array, or a URL string such as https://… or data:…;base64,… (not a file's path)";
  });
}

/** Only the fields of an attachment, in types that the state can hold. */
export function storable({ mediaType, data, filename }: Attachment): Attachment {
  const plain = typeof data === "string" ? data : new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return { mediaType, data: plain, ...(filename !== undefined && { filename }) };
}

export function bytesOf({ mediaType, data, filename = "" }: Attachment): number {
  return Buffer.byteLength(data) + Buffer.byteLength(mediaType + filename);
}
