import { createRequire } from "node:module";
import { PactError } from "pactgraph";

const PEERS = ["activity", "client", "worker", "workflow"].map((name) => `@temporalio/${name}@1`).join(" ");

export function explainMissing(cause: NodeJS.ErrnoException): never {
  if (!cause.code?.endsWith("MODULE_NOT_FOUND")) throw cause;
  const message = `pactgraph/temporal needs the Temporal SDK. Install it with: npm install ${PEERS}`;
  throw new PactError("peer_missing", message, { cause });
}

/** A CommonJS bundle has no `import.meta`. */
export const requireHere: NodeJS.Require = createRequire(import.meta.url ?? __filename);

/** A static import could not explain a missing peer, and an awaited one would keep `require` from loading this. */
function loadClient(): typeof import("@temporalio/client") {
  try {
    // Bundlers follow this call. Outside a bundle there is no `require`.
    return require("@temporalio/client");
  } catch {
    try {
      return requireHere("@temporalio/client");
    } catch (cause) {
      return explainMissing(cause as NodeJS.ErrnoException);
    }
  }
}

// The worker's packages hold native code and a bundler, so they load only in a process that makes a worker.
export const sdk: typeof import("@temporalio/client") = loadClient();
