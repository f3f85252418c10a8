import { hasCode, messageOf, PactError } from "../errors.ts";
import { allVisits, derived, type GraphPlan, topicsOf } from "../graph/plan.ts";
import type { Program } from "../graph/seal.ts";
import type { RunLimits } from "../limits.ts";
import { type Rules, rule } from "../options.ts";
import { adopt } from "../state/adopt.ts";
import { checkSchema, type Schema } from "../state/schema.ts";
import { didYouMean, list, quote } from "../wording.ts";

/** What is sent to a run. A graph's type knows its topics and their payloads. */
export type MessageFor<Messages> = (unknown extends Messages ? { topic: string; payload: unknown } : Messages) & {
  /** The sender's own id for it, such as a webhook's event id. A second message with the same id is ignored. */
  id?: string;
};

/** PostgreSQL must be able to index an id as it is stored, where a control character takes six bytes. */
const MESSAGE_ID = rule.such(
  (id) => typeof id === "string" && id !== "" && id.length <= 500 && Buffer.byteLength(JSON.stringify(id)) <= 2000,
  "a string of 1 to 500 characters, and at most 2000 bytes as JSON",
);

export const MESSAGE: Rules<MessageFor<unknown>> = { topic: rule.any, payload: rule.any, id: MESSAGE_ID };

const receivers = derived((plan: GraphPlan) => allVisits(plan).filter(({ topic }) => topic !== undefined));

/** The payload to store. It is kept as it was sent, so that a schema's transform runs once, when it is taken. */
export async function checkMessage(
  { plan, code }: Program,
  { topic, payload }: MessageFor<unknown>,
  limits: RunLimits,
): Promise<unknown> {
  const takers = receivers(plan).filter((node) => node.topic === topic);
  if (takers.length === 0) {
    const topics = topicsOf(plan);
    const problem = `The graph ${quote(plan.graph)} receives no topic ${quote(topic)}. Its topics: ${list(topics)}.`;
    throw new PactError("topic_unknown", `${problem}${didYouMean(topic, topics)}`);
  }
  const stored = adoptPayload(payload, topic, limits);
  // Any node that receives this topic may take the message, so it must suit every one of their schemas.
  for (const node of takers) {
    const { problem } = await checkSchema(code.ofVisit(node).spec.payload as Schema, payload).catch((thrown) => ({
      problem: messageOf(thrown),
    }));
    if (problem === undefined) continue;
    const message = `The payload for ${quote(topic)} misses the schema of node ${quote(node.path)} (${problem}).`;
    throw new PactError("payload_invalid", `${message} Nothing was stored.`, { node: node.path });
  }
  return stored;
}

function adoptPayload(payload: unknown, topic: string, limits: RunLimits): unknown {
  try {
    return adopt(payload, limits, "The payload for", topic);
  } catch (thrown) {
    if (hasCode(thrown, "limit_exceeded")) throw thrown;
    throw new PactError("payload_invalid", messageOf(thrown), { cause: thrown });
  }
}
