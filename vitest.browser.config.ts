import { defineConfig } from "vitest/config";
import base from "./vitest.config.ts";

if (!process.env.PACTGRAPH_TEST_CHROMIUM) {
  throw new Error("PACTGRAPH_TEST_CHROMIUM is not set. Run the browser tests with ./verify.sh browser.");
}

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["{packages,examples}/*/test/**/*.browser.ts"],
    expect: { poll: { timeout: 30_000 } },
  },
});
