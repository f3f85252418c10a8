// What a thread's value may hold, where the turn that left it did not follow sources.
import { anyItem, type GraphPlan, nodesByPath } from "../graph/plan.ts";
import type { CapabilitiesOf } from "../graph/untrusted/facts.ts";
import { isStrict } from "../graph/untrusted/facts.ts";
import { Trace } from "../graph/untrusted/trace.ts";
import { isConversation } from "../state/conversation.ts";
import type { Entry } from "../state/envelope.ts";
import { asUnread, MAY_POSE_AS_USER, type Sources, sourceIn, sourcesFrom } from "../state/sources.ts";
import { evidentIn } from "./surprises.ts";

/**
 * The strict setting takes it to have come from anywhere. The default must not hold up a graph that `seal` has passed
 * for the sake of its own earlier turns, so it goes by what those can leave, and by what the value shows of itself.
 */
export function sourcesOfUnfollowed(
  plan: GraphPlan,
  capabilitiesOf: CapabilitiesOf,
  key: string,
  entry: Entry,
): Sources {
  const source = `thread:${key}`;
  if (isStrict(plan)) return sourcesFrom([source, MAY_POSE_AS_USER]);
  const { value, origin, writer } = entry;
  const isOwn = writer === undefined || nodesByPath(plan).has(anyItem(writer));
  const { untrusted, unread } = isOwn
    ? (new Trace(plan, capabilitiesOf).leaves.get(key) ?? {})
    : { untrusted: origin === "llm" || isConversation(value), unread: origin !== "user" };
  const names = [
    ...(untrusted ? [source] : unread ? [asUnread(source)] : []),
    ...(evidentIn(plan, value, source) ?? []).map(sourceIn),
  ];
  return sourcesFrom(names.length > 0 ? [...names, MAY_POSE_AS_USER] : []);
}
