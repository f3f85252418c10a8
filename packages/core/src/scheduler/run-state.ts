import type { Choice } from "../graph/plan.ts";
import type { RuntimeTaint } from "../graph/untrusted/analysis.ts";
import type { Sources } from "../state/sources.ts";
import type { GraphFrame, Keyed } from "./frame.ts";
import type { Message } from "./transition.ts";

/** The fields of a `Scheduler` that its rules, in the files beside this one, may read and change. It explains each. */
export interface RunState {
  readonly root: GraphFrame;
  readonly choices: readonly Choice[];
  readonly aliases: ReadonlyMap<string, string> | undefined;
  readonly token: string;
  spareKeys: Map<string, Keyed[]> | undefined;
  taken: Map<string, { readonly seq: number; readonly count: number }> | undefined;
  returned: readonly Message[];
  runtimeTaint: RuntimeTaint | undefined;
  readByModels: Map<string, Sources> | undefined;
  undoables: number;
  undone: string[];
}
