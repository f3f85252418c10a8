// The libraries for JSON Schema, each of which takes longer to load than all of Pactgraph. See load-peer.ts.
type Converter = (schema: unknown, options: object) => unknown;

export = {
  zod4: (): Converter => require("zod/v4/core").toJSONSchema,
  zod3: (): Converter => require("zod-to-json-schema").zodToJsonSchema,
  ajv(is2020: boolean, options: object): import("ajv").default {
    const Ajv = is2020 ? require("ajv/dist/2020.js") : require("ajv/dist/2019.js");
    return require("ajv-formats")(new Ajv(options), { keywords: false });
  },
  valibot(): Converter | undefined {
    try {
      return require("@valibot/to-json-schema").toJsonSchema;
    } catch {}
  },
};
