// A reducer can turn a branch's write into a file. It runs at the join, outside any visit, so its files are checked
// here.
import { PactError } from "../../errors.ts";
import { type FileLike, filesOf } from "../../state/conversation.ts";
import { areGivenIn, isFetched, newAmong } from "../../state/files.ts";
import { keysOf } from "../../state/reference.ts";
import { isReader, untrustedIn } from "../../state/sources.ts";
import { list, quote } from "../../wording.ts";
import type { ParentFrame } from "../frame.ts";
import type { Change } from "../transition.ts";
import { pendingWrites } from "../writes.ts";

type MadeFiles = readonly (readonly [key: string, files: readonly FileLike[]])[];

/** By key: the files that were neither handed to the join, nor there before it. */
export function filesMadeAt(frame: ParentFrame, changes: readonly Change[]): MadeFiles {
  // A plan that follows no sources judges each file as a model is given it. One of format 2 knows nothing of files.
  if (frame.node.flow?.setting === undefined) return [];
  return changes.flatMap(({ key, patches, value }) => {
    const files = filesOf(patches ?? value);
    if (files.length === 0) return [];
    const handed = pendingWrites(frame).flatMap((write) => (write.key === key ? [write.value] : []));
    // A subgraph with the same reducer has made them once already, in a visit.
    const inside = frame.type === "graph" ? frame.scope.get(key)?.value : undefined;
    const made = newAmong(files, [handed, inside, frame.view.get(key)?.value]);
    return made.length > 0 ? [[key, made] as const] : [];
  });
}

/** As in a visit, a URL passes if a key that no steered model wrote holds it whole. */
export function refuseSteeredUrls(frame: ParentFrame, made: MadeFiles): PactError | undefined {
  const { node, path, view } = frame;
  for (const [key, files] of made) {
    const sources = (frame.type === "graph" ? frame.scope : frame).sources?.get(key);
    const steering = files.some(isFetched) && sources?.some(isReader) && untrustedIn(sources);
    if (!steering) continue;
    const unsteered = keysOf(node.reads).filter((read) => !view.sourcesOf(read)?.some(isReader));
    const given = unsteered.map((read) => view.get(read)?.value);
    if (areGivenIn(files, given)) continue;
    const problem = `the reducer of ${quote(key)} attaches a URL, which a provider would fetch, and untrusted content from ${list(steering)} may have steered the model that chose it.`;
    const remedy =
      "Fetch it with a tool and attach the bytes, or write the file itself in a node with `acceptsUntrusted`.";
    return new PactError("untrusted_flow", `node ${quote(path)} failed: ${problem} ${remedy}`, { node: path });
  }
  return undefined;
}
