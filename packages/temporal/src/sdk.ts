import { PactError } from "pactgraph";

const PEERS = ["activity", "client", "worker", "workflow"].map((name) => `@temporalio/${name}@1`).join(" ");

export function explainMissing(cause: NodeJS.ErrnoException): never {
  if (!cause.code?.endsWith("MODULE_NOT_FOUND")) throw cause;
  const message = `pactgraph/temporal needs the Temporal SDK. Install it with: npm install ${PEERS}`;
  throw new PactError("peer_missing", message, { cause });
}

// The worker's packages hold native code and a bundler, so they load only in a process that makes a worker.
export const sdk: typeof import("@temporalio/client") = await import("@temporalio/client").catch(explainMissing);
