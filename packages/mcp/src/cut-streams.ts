import type { RequestId, Transport } from "@modelcontextprotocol/client";
import { sdk } from "./sdk.ts";

const watched = new WeakSet<Transport>();

/**
 * Over HTTP a reply arrives on its own stream. When that stream is cut and cannot be resumed, the client goes on
 * waiting until its timeout. This makes a connected transport fail the request at once.
 */
export function failCutStreams(transport: Transport): void {
  if (!transport.hasPerRequestStream || watched.has(transport)) return;
  watched.add(transport);
  const unanswered = new Set<RequestId | undefined>();
  const send = transport.send.bind(transport);
  const deliver = transport.onmessage;

  transport.onmessage = (message, extra) => {
    if (!("method" in message)) unanswered.delete(message.id);
    deliver?.(message, extra);
  };
  transport.send = async (message, options) => {
    if (!sdk.isJSONRPCRequest(message) || options?.onRequestStreamEnd) return send(message, options);
    const { id } = message;
    const onRequestStreamEnd = (): void => {
      const error = { code: sdk.INTERNAL_ERROR, message: "Connection lost before the reply" };
      if (unanswered.delete(id)) deliver?.({ jsonrpc: "2.0", id, error });
    };
    unanswered.add(id);
    try {
      await send(message, { ...options, onRequestStreamEnd });
    } catch (error) {
      unanswered.delete(id);
      throw error;
    }
  };
}
