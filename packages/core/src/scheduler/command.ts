import { PactError } from "../errors.ts";
import { quote, trail } from "../wording.ts";
import type { Frame, GraphFrame, VisitFrame } from "./frame.ts";
import { failureOf, holdsDoubt, isInDoubt } from "./status.ts";

/** What a driver must do next for a visit. */
export type VisitCommand =
  /** Run the node, or apply the answer that it has. */
  | "run"
  | "ask"
  /** Its question is open. */
  | "listen"
  /** It has finished, has failed, or is in doubt. */
  | "rest";

/** What a driver must do next for a graph. All but the last concern its current node. */
export type GraphCommand =
  /** Drive the node. */
  | "descend"
  /** Evaluate its edge conditions. */
  | "route"
  /** Take its error route. */
  | "catch"
  /** Fail with `capExceeded`. */
  | "cap"
  /** The graph has reached an outcome or has failed. */
  | "rest";

export function nextForVisit(frame: VisitFrame): VisitCommand {
  if (frame.outcome !== undefined || frame.failure !== undefined || isInDoubt(frame)) return "rest";
  if (frame.node.kind !== "human" || frame.answer !== undefined) return "run";
  return frame.question ? "listen" : "ask";
}

export function nextForGraph(frame: GraphFrame): GraphCommand {
  const child = frame.current;
  if (child === undefined || frame.failure !== undefined) return "rest";
  if (child.outcome !== undefined) return "route";
  const { cap, onError } = frame.linkOf(child);
  if (!child.begun && child.failure === undefined) return child.round > cap ? "cap" : "descend";
  if (failureOf(child) === undefined) return "descend";
  // An error route would drop the failed node, and with it any effect inside that is still unaccounted for.
  return onError === undefined || holdsDoubt(child) ? "rest" : "catch";
}

/** Whether a fork or subgraph is done inside, and only its writes have yet to reach its graph. */
export function awaitsMerge(frame: Frame): boolean {
  if (frame.outcome !== undefined || frame.failure !== undefined || frame.parent === undefined) return false;
  return frame.type === "graph" ? frame.exit !== undefined : frame.type === "fork" && frame.unfinished === 0;
}

export function capExceeded(frame: GraphFrame): PactError {
  const child = frame.current as Frame;
  const backwards = new Set([child.position]);
  for (const place of backwards)
    if ((frame.cameFrom[place] as number) >= 0) backwards.add(frame.cameFrom[place] as number);
  const cycle = [child.position, ...[...backwards].reverse()].map((place) => frame.node.nodes[place]?.name as string);
  const { cap } = frame.linkOf(child);
  return new PactError(
    "visit_cap_exceeded",
    `node ${quote(child.path)} has had the ${cap} visits that its cap allows, in the cycle ${trail(cycle)}. ` +
      "Give the loop a way to end sooner, or raise maxVisits or visitCaps.",
    { node: child.path, details: { cap, cycle } },
  );
}
