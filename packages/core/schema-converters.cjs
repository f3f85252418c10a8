// Loads a converter to JSON Schema when it is first needed, as each takes longer to load than all of Pactgraph.
// This is CommonJS because `require` is the one form that is lazy, synchronous and also followed by bundlers.
exports.zod4 = () => require("zod/v4/core").toJSONSchema;
exports.zod3 = () => require("zod-to-json-schema").zodToJsonSchema;
exports.valibot = () => {
  // The `try` tells a bundler that this package need not be installed.
  try {
    return require("@valibot/to-json-schema").toJsonSchema;
  } catch {
    return undefined;
  }
};
