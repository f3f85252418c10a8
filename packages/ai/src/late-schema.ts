// A tool's JSON Schema is asked for synchronously, but an AI SDK tool may only have a promise of one.
// Until that settles, a marked stand-in is offered, which a model's request exchanges for the real schema.
import { randomUUID } from "node:crypto";
import type { JsonSchema } from "pactgraph";

const promised = new Map<unknown, PromiseLike<JsonSchema>>();
const owners = new FinalizationRegistry((mark) => promised.delete(mark));

/** Gives the schema or its stand-in. The stand-in holds for as long as the returned function is in use. */
export function lateSchema(promise: PromiseLike<JsonSchema>): () => JsonSchema {
  const mark = `not yet known: ${randomUUID()}`;
  let schema: JsonSchema = { type: "object", $comment: mark };
  const describe = (): JsonSchema => schema;
  promised.set(mark, promise);
  owners.register(describe, mark);
  promise.then(
    (settled) => {
      schema = settled;
    },
    () => {}, // The request that needs the schema reports this.
  );
  return describe;
}

export async function settledSchema(schema: JsonSchema): Promise<JsonSchema> {
  return promised.get(schema.$comment) ?? schema;
}
