// Runs the tests of packages/ai and packages/chat with AI SDK 7 and its providers, which are installed as @ai-7/*.
// They need Node 22 or later, so this is also where a worker's async context is tested on a later Node.
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import base from "../../../../vitest.config.ts";

const here = fileURLToPath(import.meta.url);

export default defineConfig({
  ...base,
  root: fileURLToPath(new URL("../../../..", import.meta.url)),
  plugins: [
    {
      name: "ai-7",
      enforce: "pre",
      resolveId(id) {
        return /^(ai$|@ai-sdk\/)/.test(id) ? this.resolve(`@ai-7/${basename(id)}`, here) : undefined;
      },
    },
  ],
  test: {
    ...base.test,
    include: ["packages/{ai,chat}/test/*.test.ts", "packages/core/test/service/context.test.ts"],
    // These two do not touch the SDK.
    exclude: ["**/loading.test.ts", "**/servers.test.ts"],
    env: { PACTGRAPH_TEST_AI: "7" },
  },
});
