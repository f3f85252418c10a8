import { PactError } from "pactgraph";
import { decodeValue, encodeValue } from "pactgraph/internal";

/** A value in core's encoding. Temporal's own would turn a Map into `{}` and a Date into a string. */
export type Packed<Value> = string & { readonly packed?: Value };

/** Temporal refuses a payload of more than 2 MiB. The rest is room for its own wrapping. */
const PAYLOAD_BYTES = 2_000_000;

/** Throws `payload_too_large`. `what` names the value in that error. */
export function pack<Value>(value: Value, what: string): Packed<Value> {
  const text = encodeValue(value);
  const bytes = sizeOf(text);
  if (bytes <= PAYLOAD_BYTES) return text;
  throw new PactError(
    "payload_too_large",
    `${what} takes ${bytes} bytes, and Temporal carries at most ${PAYLOAD_BYTES} at once. ` +
      "Keep large values in a store of your own, and their addresses in the state.",
    { details: { bytes, limit: PAYLOAD_BYTES } },
  );
}

export function unpack<Value>(text: Packed<Value>): Value {
  return decodeValue(text) as Value;
}

/** As Temporal will store it: a JSON string in UTF-8. */
export function sizeOf(text: string): number {
  return new TextEncoder().encode(JSON.stringify(text)).length;
}
