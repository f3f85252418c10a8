// Loads a library for JSON Schema when it is first needed, as each takes longer to load than all of Pactgraph.
// This is CommonJS because `require` is the one form that is lazy, synchronous and also followed by bundlers.
exports.zod4 = () => require("zod/v4/core").toJSONSchema;
exports.zod3 = () => require("zod-to-json-schema").zodToJsonSchema;
exports.ajv = (is2020, options) => {
  const Ajv = is2020 ? require("ajv/dist/2020.js") : require("ajv/dist/2019.js");
  return require("ajv-formats")(new Ajv(options), { keywords: false });
};
exports.valibot = () => {
  // The `try` tells a bundler that this package need not be installed.
  try {
    return require("@valibot/to-json-schema").toJsonSchema;
  } catch {
    return undefined;
  }
};
