// Reads what a client posts. Nothing in it is believed but the last user message, or the answers to approvals.
import type { Attachment } from "pactgraph";
import { z } from "zod";
import type { Opening } from "./messages.ts";
import type { ReplyPart } from "./ui.ts";

/** An error whose message is meant for the client. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

const Id = z.string().min(1).max(128);
const UiMessage = z.object({ id: Id, role: z.string(), parts: z.array(z.looseObject({ type: z.string() })) });
const Body = z.object({ id: Id, messages: z.array(z.unknown()).min(1), messageId: z.string().nullish() });
const Text = z.object({ text: z.string() });
const File = z.object({
  mediaType: z.string().regex(/^([\w.+-]+\/[\w.+-]+)?$/),
  url: z.string(),
  filename: z.string().max(1024).optional(),
});
const Approval = z.object({ id: z.string(), approved: z.boolean(), reason: z.string().max(4096).optional() });
export type Approval = z.infer<typeof Approval>;

export type Posted = { id: string } & ({ message: Opening } | { approvals: Approval[]; held: ReplyPart[] });

export async function readPost(request: Request, maxBytes: number): Promise<Posted> {
  const { id, messages, messageId } = parse(Body, await readJson(request, maxBytes), "The body");
  const last = parse(UiMessage, messages.at(-1), "The last message");
  // An approval names its reply, which is not the last message if others are queued behind it.
  const named = UiMessage.safeParse(
    messages.find((other) => (other as { id?: unknown } | null)?.id === messageId),
  ).data;
  const { role, parts } = named?.role === "assistant" ? named : last;
  if (role === "user") return { id, message: userMessage(last) };
  const answered = role === "assistant" ? parts.filter(({ state }) => state === "approval-responded") : [];
  if (answered.length === 0) throw new Refusal(400, "The last message must be a user's, or answer an approval.");
  const approvals = answered.map(({ approval }) => parse(Approval, approval, "An approval"));
  return { id, approvals, held: parts.flatMap(heldPart) };
}

/** The stream goes on from the client's own copy of the reply. One that lies about it misleads only itself. */
function heldPart(part: { type: string; [field: string]: unknown }): ReplyPart[] {
  if (part.type === "step-start" || part.type.startsWith("tool-")) return [part as ReplyPart];
  if ((part.type !== "text" && part.type !== "reasoning") || Object(part.providerMetadata).pactgraph) return [];
  return [{ type: part.type, text: parse(Text, part, "A text part").text, state: "done" }];
}

/** A page on another origin can make a browser post with its cookies. It can set this type only if CORS allows. */
export function refuseForeignForm({ headers }: Request): void {
  const isForeign = ["cross-site", "same-site"].includes(headers.get("sec-fetch-site") ?? "");
  if (isForeign && !/^application\/json\b/i.test(headers.get("content-type") ?? "")) {
    throw new Refusal(403, "A request from another origin needs the content type application/json.");
  }
}

export function idInPath(segment: string): string {
  try {
    return Id.parse(decodeURIComponent(segment));
  } catch {
    throw new Refusal(400, "The chat's id must be 1 to 128 characters, encoded for a URL.");
  }
}

function userMessage({ id, parts }: z.infer<typeof UiMessage>): Opening {
  const ofType = (wanted: string): unknown[] => parts.filter(({ type }) => type === wanted);
  const texts = ofType("text").map((part) => parse(Text, part, "A text part").text);
  const attachments = ofType("file").map((part) => attachmentOf(parse(File, part, "A file part")));
  const content = texts.join("\n");
  if (content.trim() === "" && attachments.length === 0) throw new Refusal(400, "The message has no text or file.");
  return { id, role: "user", content, ...(attachments.length > 0 && { attachments }) };
}

function attachmentOf({ mediaType, url, filename }: z.infer<typeof File>): Attachment {
  // A browser leaves the type empty where it knows none.
  const about = { mediaType: mediaType || "application/octet-stream", ...(filename !== undefined && { filename }) };
  if (url.startsWith("https://") && URL.canParse(url)) return { ...about, data: url };
  const header = /^data:[^,]{0,256};base64,/.exec(url)?.[0];
  const base64 = url.slice(header?.length).replace(/={1,2}$/, "");
  if (!header || /[^A-Za-z0-9+/]/.test(base64))
    throw new Refusal(400, "A file needs a base64 data URL, or an https URL.");
  return { ...about, data: new Uint8Array(Buffer.from(base64, "base64")) };
}

function parse<Value>(schema: z.ZodType<Value>, value: unknown, what: string): Value {
  const { data, error } = schema.safeParse(value);
  const issue = error?.issues[0];
  if (issue) throw new Refusal(400, `${what} is malformed: ${[...issue.path, issue.message].join(": ")}.`);
  return data as Value;
}

async function readJson(request: Request, maxBytes: number): Promise<unknown> {
  const tooLarge = (): Refusal => new Refusal(413, `The body is larger than ${maxBytes} bytes.`);
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();
  try {
    const pieces: Uint8Array[] = [];
    let bytes = 0;
    for await (const piece of request.body ?? []) {
      bytes += piece.length;
      if (bytes > maxBytes) throw tooLarge();
      pieces.push(piece);
    }
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(pieces)));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(400, "The body is not JSON.");
  }
}
