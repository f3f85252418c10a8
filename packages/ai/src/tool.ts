import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { FlexibleSchema, Tool as SdkTool } from "ai";
import { type Capability, type Descriptor, defineTool, type EffectClass, PactError, type Tool } from "pactgraph";
import { sdk } from "./sdk.ts";

/** What an AI SDK tool does not say of itself. */
export interface AiToolOptions extends Descriptor {
  /** All that a call does to the world. An empty list states that it does nothing. */
  effects: readonly EffectClass[];
  /** True where the tool itself removes duplicates, by its nature or by `toolCallId`. */
  idempotent?: boolean;
}

/** Makes a tool capability of an AI SDK tool, given its effects. */
export function aiTool<Args, Result>(
  tool: SdkTool<Args, Result>,
  options: AiToolOptions,
): Capability<Tool<Args, Result>> {
  const { execute, inputSchema, outputSchema, description, needsApproval } = (tool ?? {}) as SdkTool;
  const refuse = (problem: string): PactError =>
    new PactError("capability_invalid", `tool ${JSON.stringify(options?.name ?? "")} has ${problem}`);
  if (options?.effects === undefined) throw refuse("no stated effects. List them, or give effects: [] for none.");
  if (typeof execute !== "function") throw refuse("no execute function, so it cannot be called here.");
  if (needsApproval) {
    throw refuse("needsApproval, which nothing here would ask. Ask in the graph, and set needsApproval to false.");
  }

  return defineTool<Args, Result>({
    ...(description !== undefined && { description }),
    ...options,
    input: standard<Args>(inputSchema),
    ...(outputSchema && { output: standard<Result>(outputSchema) }),
    async call(args, { signal, idempotencyKey }) {
      const result = execute.call(tool, args, { toolCallId: idempotencyKey, messages: [], abortSignal: signal });
      if (typeof result?.[Symbol.asyncIterator] !== "function") return result;
      let last: unknown;
      for await (const progress of result) last = progress;
      return last;
    },
  });
}

/** The SDK takes several kinds of schema, and knows how to check and describe each. */
function standard<Value>(flexible: FlexibleSchema<Value>): StandardSchemaV1<unknown, Value> & StandardJSONSchemaV1 {
  const schema = sdk.asSchema(flexible);
  const describe = (): Record<string, unknown> => ({ ...schema.jsonSchema });
  return {
    "~standard": {
      version: 1,
      vendor: "pactgraph",
      jsonSchema: { input: describe, output: describe },
      async validate(value) {
        const result = (await schema.validate?.(value)) ?? { success: true, value: value as Value };
        if (result.success) return { value: result.value };
        const { issues, cause, message } = result.error as Error & { issues?: StandardSchemaV1.Issue[] };
        return { issues: issues ?? (Array.isArray(cause) ? cause : [{ message }]) };
      },
    },
  };
}
