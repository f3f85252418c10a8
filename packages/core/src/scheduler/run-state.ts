import type { Choice } from "../graph/plan.ts";
import type { RuntimeTaint } from "../graph/untrusted/analysis.ts";
import type { Sources } from "../state/sources.ts";
import type { GraphFrame, Keyed } from "./frame.ts";
import type { Message } from "./transition.ts";

/** The fields of a `Scheduler` that its rules, in the files beside this one, may read and change. */
export abstract class RunState {
  abstract readonly root: GraphFrame;
  abstract readonly choices: readonly Choice[];
  abstract readonly token: string;
  /** By path in the plan: what a node is called in identities, where a migration has made that differ from its name. */
  aliases: ReadonlyMap<string, string> | undefined = undefined;
  /** By the lineage of their node: the visits that an error route has dropped, and that a later one may repeat. */
  spareKeys: Map<string, Keyed[]> | undefined = undefined;
  /** By topic: the `seq` of the last message that was taken, and how many were. */
  taken: Map<string, { readonly seq: number; readonly count: number }> | undefined = undefined;
  /** Messages that were taken for a visit which was dropped before it could apply them. Oldest first. */
  returned: readonly Message[] = [];
  /** The taint that `seal` could not know of, such as a file in the input. */
  runtimeTaint: RuntimeTaint | undefined = undefined;
  /** By path in the plan: what a model has read, where an error route or a race is around its node. */
  readByModels: Map<string, Sources> | undefined = undefined;
  /** How many visits could be reversed or left unsettled, and the paths of those that were. */
  undoables = 0;
  undone: string[] = [];
}
