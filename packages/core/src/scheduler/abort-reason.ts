/** Why a job is stopped, in the form of an aborted signal's reason. Temporal's sandbox has no `DOMException`. */
export function abortReason(message: string): Error {
  return Object.assign(new Error(message), { name: "AbortError" });
}
