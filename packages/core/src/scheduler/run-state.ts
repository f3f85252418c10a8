import type { Choice } from "../graph/plan.ts";
import type { Surprises } from "../graph/untrusted/trace.ts";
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
  surprises: Surprises | undefined;
  readByModels: Map<string, Sources> | undefined;
  undoables: number;
  undone: string[];
}
