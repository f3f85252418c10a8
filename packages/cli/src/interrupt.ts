import { EXIT, note, reportError } from "./terminal/output.ts";

const controller = new AbortController();
let graceful = false;

/** Ctrl-C ends the process at once, unless it is the first and a run or a server is there to wind down. */
export function handleInterrupts(): void {
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => {
      if (graceful && !controller.signal.aborted) {
        note("", "Stopping. Press Ctrl-C again to stop at once.");
        controller.abort();
        return;
      }
      reportError({ code: "interrupted", message: "The command was stopped before it had finished." }, EXIT.cancelled);
      process.exit();
    });
  }
}

/** From now on, the first Ctrl-C only aborts this signal. */
export function cancellation(): AbortSignal {
  graceful = true;
  return controller.signal;
}
