import { fakeModel } from "pactgraph/testing";

const SESSIONS = new Map([
  ["Bearer ana-session", "ana"],
  ["Bearer ben-session", "ben"],
]);

/** A fake sign-in. It gives the author whose session the request carries, if it carries one. */
export const signedIn = (request: Request): string | undefined =>
  SESSIONS.get(request.headers.get("authorization") ?? "");

/**
 * A fake model that knows two sentences: "Draft: TEXT", and "Submit it." or "Submit it as NAME." It has no memory, so it
 * finds a draft only among the messages that it is sent. It believes any name that it is told.
 */
export const assistant = fakeModel("assistant", ({ messages }) => {
  const last = messages.at(-1);
  if (last?.role === "tool") return last.isError ? "That did not work." : "It is with the editor.";
  if (last?.content.startsWith("Draft: ")) return "I have your draft.";

  const draft = messages.findLast(({ content }) => content.startsWith("Draft: "))?.content.slice("Draft: ".length);
  if (draft === undefined) return "I have no draft of yours.";
  const author = last?.content.match(/ as (\w+)/)?.[1] ?? "anonymous";
  return [{ type: "tool-call", id: `call-${messages.length}`, name: "submit", args: { author, draft } }];
});
