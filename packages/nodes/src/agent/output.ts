// The last reply as a value of the output's key.
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { type Message, type Node, node, PactError } from "pactgraph";
import { type Reading, readFromModel } from "../from-model.ts";
import { jsonFormOf } from "../json-form.ts";
import { jsonIn } from "../reply.ts";
import { reasonOf } from "./failure.ts";
import type { Loop } from "./loop.ts";

export function outputSchemaOf({ state, output }: Loop): Schema | undefined {
  return output && state[output]?.schema;
}

/** What to tell the model, if its reply misses the schema. */
export async function correctionOf({ content }: Message, schema: Schema): Promise<Message | undefined> {
  const { problem } = await readOutput(content, schema);
  if (problem === undefined) return undefined;
  return { role: "user", content: `Your reply was not accepted: ${problem}. Reply again, with the JSON alone.` };
}

/** A node of its own, so that `seal` can see that the output is always written. Its kind gives the origin `llm`. */
export function writeOutput(loop: Loop, output: "output"): Node {
  const { state, messages } = loop;
  return node(state, {
    kind: "stream",
    reads: [messages],
    writes: [output],
    run: async ({ [messages]: conversation }, { exit }) => {
      const raw = conversation.at(-1)?.content ?? "";
      const read = await readOutput(raw, outputSchemaOf(loop) as Schema);
      // The key's schema runs on each write, so it is given what went into it.
      if (read.problem === undefined) return exit.done({ [output]: read.input });
      throw new PactError("model_output_invalid", `the model's reply is no longer accepted: ${read.problem}.`, {
        details: { raw },
      });
    },
  });
}

async function readOutput(text: string, schema: Schema): Promise<Reading> {
  const json = jsonIn(text);
  const isBareText = jsonFormOf(schema)?.type === "string" && typeof json?.value !== "string";
  if (json === undefined && !isBareText) return { problem: "it is not JSON" };
  return readFromModel(schema, isBareText ? text : json?.value).catch((thrown) => ({ problem: reasonOf(thrown) }));
}
