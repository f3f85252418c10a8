import type { FlexibleSchema, Tool as SdkTool } from "ai";
import type { Capability, Descriptor, EffectClass, Tool } from "pactgraph";
import { checkSchema, DefiniteError, defineTool, PactError } from "pactgraph";
import { checkSpec, DESCRIPTOR, rule } from "pactgraph/authoring";
import { type ModelOutput, messageOf } from "./tool-output.ts";
import { argumentSchema, standard } from "./tool-schema.ts";

/** What an AI SDK tool does not say of itself. */
export interface AiToolOptions extends Descriptor {
  /** All that a call does to the world. An empty list states that it does nothing. */
  effects: readonly EffectClass[];
  /** True where the tool itself removes duplicates, by its nature or by `toolCallId`. */
  idempotent?: boolean;
  /** True if no outsider can shape its results or its errors. */
  trustedResult?: boolean;
  /** True if an outsider wrote its name, description or schema, as with a tool from an MCP client. */
  untrustedDescription?: boolean;
  /** What `execute` and a `description` function get as `context`. In AI SDK 6 it is `experimental_context`. */
  context?: unknown;
}

/** The fields of a tool, in AI SDK 6 and 7. */
interface ToolFields<Args, Result> {
  inputSchema?: FlexibleSchema<Args>;
  outputSchema?: FlexibleSchema<Result>;
  contextSchema?: FlexibleSchema<unknown>;
  description?: string | ((options: { context: unknown }) => string);
  strict?: boolean;
  needsApproval?: unknown;
  execute?: (args: Args, options: object) => Result | PromiseLike<Result> | AsyncIterable<Result>;
  toModelOutput?: (call: { toolCallId: string; input: Args; output: Result }) => ModelOutput | PromiseLike<ModelOutput>;
}

const NO_INPUT = { jsonSchema: { type: "object", properties: {}, additionalProperties: false } };

/**
 * Makes a tool capability of a tool of AI SDK 6 or 7, given its effects.
 *
 * @example
 * const weather = aiTool(weatherTool, { name: "weather", effects: ["network-egress"], idempotent: true });
 * @throws `capability_invalid` without `effects`, `execute` or a needed `context`, with `needsApproval`, or with
 * a JSON Schema that cannot be checked.
 */
export function aiTool<Args, Result>(
  tool: SdkTool<Args, Result>,
  options: AiToolOptions,
): Capability<Tool<Args, Result>> {
  const fields = (tool ?? {}) as ToolFields<Args, Result>;
  const { execute, inputSchema, outputSchema, contextSchema, description, strict, toModelOutput } = fields;
  const { context: given, ...descriptor } = options ?? {};
  const subject = `tool ${JSON.stringify(descriptor.name ?? "")}`;
  checkSpec(
    subject,
    options,
    { ...DESCRIPTOR, ...rule.known("idempotent", "trustedResult", "untrustedDescription", "context") },
    "capability_invalid",
  );
  const refuse = (problem: string): PactError => new PactError("capability_invalid", `${subject} has ${problem}`);
  if (descriptor.effects === undefined) throw refuse("no stated effects. List them, or give effects: [] for none.");
  if (typeof execute !== "function") throw refuse("no execute function, so it cannot be called here.");
  if (fields.needsApproval) {
    throw refuse("needsApproval, which nothing here would ask. Ask in the graph, and set needsApproval to false.");
  }
  if (contextSchema && given === undefined) throw refuse("a contextSchema, and no context. Give one in the options.");
  const contextCheck = contextSchema && standard(contextSchema);

  async function checkedContext(): Promise<unknown> {
    if (!contextCheck) return given;
    const checked = await checkSchema(contextCheck, given);
    if (checked.problem === undefined) return checked.value;
    throw new DefiniteError(`${subject} was not called: its context misses its contextSchema`, {
      cause: checked.problem,
    });
  }

  return defineTool<Args, Result>({
    ...(description !== undefined && {
      description: typeof description === "function" ? description({ context: given }) : description,
    }),
    ...descriptor,
    input: argumentSchema(inputSchema ?? (NO_INPUT as unknown as FlexibleSchema<Args>), subject),
    ...(outputSchema && { output: standard(outputSchema) }),
    ...(strict !== undefined && { strict }),
    ...(toModelOutput && {
      toMessage: async (output, { args, toolCallId }) =>
        messageOf(await toModelOutput.call(tool, { toolCallId, input: args, output })),
    }),
    async call(args, { signal: abortSignal, idempotencyKey: toolCallId }) {
      const context = await checkedContext();
      const result = execute.call(tool, args, {
        toolCallId,
        messages: [],
        abortSignal,
        context,
        experimental_context: context,
      });
      if (!isAsyncIterable(result)) return result;
      let last: unknown;
      for await (const progress of result) last = progress;
      return last as Result;
    },
  });
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return typeof (value as AsyncIterable<unknown> | undefined)?.[Symbol.asyncIterator] === "function";
}
