import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const packages = fileURLToPath(new URL("packages", import.meta.url));

export default defineConfig({
  // By default, .cts files are left out.
  oxc: { include: /\.[cm]?tsx?$/ },
  resolve: {
    alias: [
      { find: /^pactgraph$/, replacement: `${packages}/core/src/index.ts` },
      { find: /^pactgraph\/(internal|authoring|explain|runs|store)$/, replacement: `${packages}/core/src/$1.ts` },
      { find: /^pactgraph\/chat\/client$/, replacement: `${packages}/chat/src/client/index.ts` },
      { find: /^pactgraph\/(\w+)$/, replacement: `${packages}/$1/src/index.ts` },
    ],
  },
  test: {
    include: ["{packages,examples,labs}/*/test/**/*.test.ts", "docs/test/**/*.test.ts"],
    typecheck: {
      include: ["{packages,examples,labs}/*/test/**/*.test-d.ts"],
      tsconfig: "tsconfig.check.json",
      // verify.sh runs tsc on every other file, and need not hear of an error twice.
      ignoreSourceErrors: true,
    },
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
