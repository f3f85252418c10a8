import { defineConfig, mergeConfig } from "vitest/config";
import base from "../vitest.config.ts";
import { stepReporter } from "./runner/reporter.ts";

// A chapter's tests import its solution. `--mode starter` points those imports at the reader's work instead.
const forReader = {
  resolve: { alias: [{ find: /^\.\.\/solution\//, replacement: "../starter/" }] },
  test: {
    reporters: [stepReporter],
    exclude: ["**/node_modules/**", "**/text.test.ts"],
    // A reader whose worker never starts should not wait long for the hint.
    testTimeout: 30_000,
  },
};

export default defineConfig(({ mode }) => (mode === "starter" ? mergeConfig(base, forReader) : base));
