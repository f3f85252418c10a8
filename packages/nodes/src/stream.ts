import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import type { Apply, Boundary, KeyRef, Model, ModelRequest, Node, Selector, State, Values } from "pactgraph";
import { node } from "pactgraph";
import { checkSpec, rule, type SpecRules, synchronous, visitOf, vouch } from "pactgraph/authoring";
import { jsonFormOf, warnIfUndescribed } from "./json-form.ts";
import { parseReply } from "./reply.ts";
import { BOUNDARY, refuseSpec, requiring } from "./spec.ts";

const FIELDS: SpecRules<typeof stream> = {
  ...BOUNDARY,
  ...rule.known("model", "prompt", "output", "apply"),
  verbatim: rule.flag,
};

/**
 * A node that streams a model's reply to observers. With `output`, the reply is JSON checked by that schema.
 *
 * @example
 * const write = stream(state, {
 *   reads: ["topic"],
 *   writes: ["draft"],
 *   model: model("writer"),
 *   prompt: ({ topic }) => `Write about ${topic}.`,
 *   apply: (draft, { exit }) => exit.done({ draft }),
 * });
 * @throws `contract_invalid` for an unknown option, without `prompt` or `apply`, or for a bad `verbatim`.
 * `seal` reports any other mistake.
 */
export function stream<
  S extends State,
  Reply = string,
  R extends KeyRef<S> = never,
  W extends KeyRef<S> = never,
  O extends string = "done",
>(
  state: S,
  spec: Boundary<R, W, O> & {
    model: Selector<Model>;
    prompt: (state: Readonly<Values<S, R>>) => string | ModelRequest;
    output?: Schema<unknown, Reply>;
    /** `apply` writes the reply to a conversation unchanged, so a chat may show it while it streams. Default false. */
    verbatim?: boolean;
    apply: Apply<Reply, O, Values<S, R>, Values<S, W>>;
  },
): NoInfer<Node<Values<S, R>, Values<S, W>, O>> {
  checkSpec("A stream node", spec, FIELDS);
  const { model, output, verbatim = false, prompt: _, apply: __, ...boundary } = spec;
  const prompt = synchronous("A stream node", "prompt", spec.prompt);
  const apply = synchronous("A stream node", "apply", spec.apply);
  refuseSpec("A stream node", [
    verbatim &&
      output !== undefined &&
      "cannot be verbatim with an output, as a structured reply never streams to a chat.",
  ]);
  return node<S, R, W, O>(state, {
    ...boundary,
    ...vouch({ ignoresFailure: true }),
    kind: "stream",
    contract: requiring(spec.contract, model),
    warnings: () => (output ? warnIfUndescribed(output, "its output schema") : []),
    run: async (values, context) => {
      const request = requestFor(prompt(values), output);
      let text = "";
      for await (const chunk of context.use(model, { verbatim })(request)) {
        if (chunk.type === "text") text += chunk.text;
      }
      if (output === undefined) return apply(text as Reply, context);
      const { input, value } = await parseReply(text, output);
      visitOf(context).noteParsed(output, input, value);
      return apply(value, context);
    },
  });
}

function requestFor(prompt: string | ModelRequest, output: Schema | undefined): ModelRequest {
  const request: ModelRequest = typeof prompt === "string" ? { messages: [{ role: "user", content: prompt }] } : prompt;
  if (!Array.isArray(request?.messages))
    throw new TypeError("`prompt` must return a string, or a request with messages");
  return output ? { outputSchema: jsonFormOf(output) ?? {}, ...request } : request;
}
