import { defineConfig } from "vitest/config";
import base from "./vitest.config.ts";

for (const name of ["PACTGRAPH_TEST_POSTGRES", "PACTGRAPH_TEST_TEMPORAL"]) {
  if (!process.env[name]) throw new Error(`${name} is not set. Run the service tests with ./verify.sh services.`);
}

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    // Here, the inspector's browser tests run over PostgreSQL, beside a worker.
    include: ["{packages,examples}/*/test/**/*.service.ts", "packages/inspector/test/*.browser.ts"],
    expect: { poll: { timeout: 30_000 } },
  },
});
