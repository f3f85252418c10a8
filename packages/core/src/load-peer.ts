// A static import could not explain a missing library, and an awaited one would keep `require` from loading Pactgraph.
// So each package lists its libraries in peers.cts: CommonJS's `require` is lazy, synchronous, and followed by bundlers.
import { PactError } from "./errors.ts";
import { checkOptions, rule } from "./options.ts";

/**
 * Loads a library that users install themselves, or throws `peer_missing` with the `advice`.
 * `bundled` is a function in a CommonJS file that requires it inside a `try`, so that a bundler takes it in if it is
 * installed. Where that gives nothing, the library is looked for beside the file `from`.
 *
 * @example
 * const advice = "This adapter needs Redis. Install it with: npm install redis";
 * const redis = loadPeer<typeof import("redis")>("redis", { from: import.meta.url, bundled: peers.redis, advice });
 */
export function loadPeer<Peer>(name: string, how: { from: string; advice: string; bundled?: () => unknown }): Peer {
  checkOptions(how, { from: rule.string, advice: rule.string, bundled: rule.function }, ["advice"]);
  try {
    // A CommonJS bundle has no `import.meta.url`.
    return (how.bundled?.() ??
      process.getBuiltinModule("node:module").createRequire(how.from ?? __filename)(name)) as Peer;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw cause;
    throw new PactError("peer_missing", how.advice, { cause });
  }
}
