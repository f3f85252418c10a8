import { type Capability, defineModel, type Model, type ModelChunk, type ModelRequest } from "pactgraph";

/** The text of a reply, or its chunks where it also has reasoning, tool calls, provider data or usage. */
export type FakeReply = string | readonly ModelChunk[];

/** A fake model, with the requests that it has been sent. */
export type FakeModel = Capability<Model> & { readonly calls: readonly ModelRequest[] };

/**
 * Replies from a script, one entry a call, and fails when the script runs out; or from a function.
 *
 * @example
 * const registry = createRegistry([fakeModel("writer", ["A first draft.", "A better one."])]);
 * @throws `capability_invalid` for a name that is empty or no text.
 */
export function fakeModel(
  name: string,
  script: readonly FakeReply[] | ((request: ModelRequest) => FakeReply),
): FakeModel {
  const calls: ModelRequest[] = [];
  const capability = defineModel({
    name,
    description: "A fake model for tests.",
    async *stream(request) {
      calls.push(request);
      const reply = typeof script === "function" ? script(request) : script[calls.length - 1];
      if (reply === undefined) {
        throw new Error(`The script of the fake model ${JSON.stringify(name)} has run out at call ${calls.length}.`);
      }
      if (typeof reply === "string") yield { type: "text", text: reply };
      else yield* reply;
    },
  });
  return { ...capability, calls };
}
