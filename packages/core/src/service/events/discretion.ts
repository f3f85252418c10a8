// What a worker without `storeRequests` keeps out of stored events. A node may be given more than it writes to the state.
import type { ModelChunk } from "../../capability/model.ts";
import { PactError } from "../../errors.ts";
import type { StoredError } from "../../scheduler/transition.ts";
import type { RunEvent } from "../../visit/events.ts";

export class Discretion {
  /** The calls under way that have asked a model for a structured reply. */
  readonly #structured = new Set<number>();

  /** The event as it may be stored, if it may. */
  storable(event: RunEvent): RunEvent | undefined {
    if (event.type === "chunk") {
      const chunk = storableChunk(event.chunk, this.#structured.has(event.callId));
      return chunk && (chunk === event.chunk ? event : { ...event, chunk });
    }
    if (event.type === "call-start") {
      const { request, args: _, ...rest } = event;
      if (request?.outputSchema !== undefined) this.#structured.add(event.callId);
      return rest;
    }
    const brief = "error" in event && event.error ? { ...event, error: withoutEvidence(event.error) } : event;
    if (brief.type !== "call-end") return brief;
    this.#structured.delete(brief.callId);
    const { result: _, ...rest } = brief;
    return rest;
  }
}

function storableChunk(chunk: ModelChunk, isStructured: boolean): ModelChunk | undefined {
  if (chunk.type === "usage") return chunk;
  if (chunk.type === "tool-call") return { type: chunk.type, id: chunk.id, name: chunk.name, args: undefined };
  return !isStructured && (chunk.type === "text" || chunk.type === "reasoning") ? chunk : undefined;
}

/** An error's details may hold a reply or a result, and a schema's complaint may quote the reply that it refused. */
export function withoutEvidence({ code, message, node, definite }: StoredError): PactError {
  const told = code === "model_output_invalid" ? "The model's reply was not accepted." : message;
  return new PactError(code, told, { node, definite });
}
