import type { Transport } from "@modelcontextprotocol/client";
import { sdk } from "./sdk.ts";

const watched = new WeakSet<Transport>();

/**
 * The client hears of a stdio server's death only once all its pipes have closed. Until then it accepts requests,
 * and reports them as lost on the way. This makes a connected transport fail them as never sent.
 */
export function failUnsentRequests(transport: Transport): void {
  if (!("pid" in transport) || watched.has(transport)) return;
  watched.add(transport);
  const send = transport.send.bind(transport);
  const report = transport.onerror;
  const gone = (): Error => new sdk.SdkError(sdk.SdkErrorCode.NotConnected, "its server has stopped");
  let broken = false;
  let failLatest: ((error: Error) => void) | undefined;

  transport.onerror = (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") {
      broken = true;
      // A pipe keeps its order, so whichever write failed, the latest cannot have arrived.
      failLatest?.(gone());
    }
    report?.(error);
  };
  transport.send = (message, options) =>
    new Promise((resolve, reject) => {
      if (broken || hasExited(transport.pid)) throw gone();
      failLatest = reject;
      send(message, options).then(resolve, reject);
    });
}

function hasExited(pid: unknown): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return typeof pid === "number" && !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}
