// The one place where the command runs a user's code.
import { readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Graph, Migration, Registry, RunSummary, Sealed } from "pactgraph";
import { createRegistry, PactError, seal } from "pactgraph";

/** What a graph module exports. `path` is relative to the project, which is the current folder. */
export interface GraphModule {
  path: string;
  graph: Sealed;
  registry: Registry;
  /** With it, a worker also adopts the runs of the graph's lower versions. */
  migrate?: Migration | undefined;
}

type Exported = { graph?: unknown } & Partial<Pick<GraphModule, "registry" | "migrate">>;

const require = createRequire(import.meta.url);
// Taken before any module runs, since a module may change the current folder.
const project = process.cwd();

export const manifest: { version: string; exports: object } = require("pactgraph/package.json");

export async function loadModule(given: string): Promise<GraphModule> {
  const { file, path } = locate(given);
  const { graph, registry = createRegistry([]), migrate } = (await evaluate(file, path)) ?? {};
  if (typeof graph !== "object" || graph === null) {
    throw invalid(path, "exports no graph. End it with: export default { graph, registry };");
  }
  return {
    path,
    graph: "fingerprint" in graph ? (graph as Sealed) : seal(graph as Graph<unknown, unknown, string>),
    registry,
    migrate,
  };
}

export function loadModuleOf(run: RunSummary, given: string | undefined): Promise<GraphModule> {
  return loadModule(modulePathOf(run, given));
}

/** The module that a run remembers, unless the user names another. */
export function modulePathOf({ runId, labels }: RunSummary, given: string | undefined): string {
  const path = given ?? labels.module;
  if (path !== undefined) return path;
  const message = `The run ${JSON.stringify(runId)} was not started by this command. Name its module with --module.`;
  throw new PactError("module_invalid", message);
}

/** A journal may come from anywhere, so a path in it must not be able to run code from outside the project. */
export function locate(given: string): { file: string; path: string } {
  let file: string;
  try {
    file = realpathSync(given);
  } catch {
    throw invalid(given, "does not exist. Check the path; for a run whose module has moved, use --module.");
  }
  const path = relative(realpathSync(project), file);
  if (path.split(sep)[0] === ".." || isAbsolute(path)) {
    const remedy = "Run the command from a folder that holds the module.";
    throw new PactError("module_outside_project", `${JSON.stringify(given)} is outside the current folder. ${remedy}`);
  }
  if (!statSync(file).isFile() || !/\.[cm]?[jt]s$/.test(file)) throw invalid(given, "is not a .ts or .js file.");
  return { file, path: path.replaceAll(sep, "/") };
}

async function evaluate(file: string, path: string): Promise<Exported | undefined> {
  const { createJiti } = await import("jiti");
  const alias = ownPackage();
  // A project's own zod wins. Ours lets a project that installed only pactgraph run under a strict layout.
  if (!createJiti(file).esmResolve("zod", { try: true })) alias.zod = dirname(require.resolve("zod/package.json"));
  try {
    // Left to Node, a JavaScript module would not see the aliases.
    const options = { filename: file, async: true, forceTranspile: true };
    const loaded = await createJiti(file, { alias }).evalModule(readFileSync(file, "utf8"), options);
    return (loaded as { default?: object }).default ?? (loaded as object);
  } catch (thrown) {
    if (thrown instanceof PactError) throw thrown;
    const { message = String(thrown), stack = "" } = thrown instanceof Error ? thrown : {};
    const line = stack.split(`${file}:`)[1]?.match(/^\d+/)?.[0];
    throw invalid(path, `failed to load${line ? ` at line ${line}` : ""}: ${message.split("\nRequire stack")[0]}`);
  }
}

/** A graph must come from the copy of pactgraph that runs it. */
function ownPackage(): Record<string, string> {
  const names = Object.keys(manifest.exports).map((subpath) => `pactgraph${subpath.slice(1)}`);
  return Object.fromEntries(names.map((name) => [name, fileURLToPath(import.meta.resolve(name))]));
}

function invalid(path: string, problem: string): PactError {
  return new PactError("module_invalid", `The module ${JSON.stringify(path)} ${problem}`);
}
