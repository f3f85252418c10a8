// For a command that outlives edits: a module is loaded once, and again when it or a file that it imports has changed.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Jiti } from "jiti";
import { PactError } from "pactgraph";
import { type GraphModule, loadModule, locate } from "./module.ts";

const { cache } = createRequire(import.meta.url);

/** The text of each file, by its path. */
type Sources = Map<string, string>;

export class FreshModules {
  readonly #loaded = new Map<string, { sources: Sources; module: Promise<GraphModule> }>();
  /** What Node has imported by itself, and so keeps until the process ends. */
  readonly #kept: Sources = new Map();

  /** Throws what `loadModule` throws, or `module_changed`. */
  async load(given: string): Promise<GraphModule> {
    const { file } = locate(given);
    const known = this.#loaded.get(file);
    if (known && [...known.sources].every(isUnchanged)) return known.module;

    const sources = await sourcesOf(file);
    for (const [path, text] of sources) {
      if (path !== file && (this.#kept.get(path) ?? text) !== text) throw cannotReload(path);
      delete cache[path];
    }
    const module = loadModule(given);
    this.#loaded.set(file, { sources, module });
    try {
      await module;
    } catch (error) {
      this.#loaded.delete(file);
      throw error;
    }
    for (const path of sources.keys()) {
      if (path === file || !/\.m?js$/.test(path) || path in cache) continue;
      for (const source of await sourcesOf(path)) this.#kept.set(...source);
    }
    return module;
  }
}

function isUnchanged([path, text]: [string, string]): boolean {
  return existsSync(path) && readFileSync(path, "utf8") === text;
}

/** A file, and all that it imports by a relative path. */
async function sourcesOf(file: string): Promise<Sources> {
  // A cached translation would not be parsed.
  const jiti = (await import("jiti")).createJiti(file, { fsCache: false });
  const sources: Sources = new Map([[file, readFileSync(file, "utf8")]]);
  for (const [path, text] of sources) {
    for (const name of relativeImportsOf(jiti, path, text)) {
      const url = jiti.esmResolve(name, { parentURL: pathToFileURL(path), try: true });
      const imported = url?.startsWith("file:") && fileURLToPath(url);
      if (imported && !sources.has(imported)) sources.set(imported, readFileSync(imported, "utf8"));
    }
  }
  return sources;
}

/** A string in Babel's syntax tree, and what holds it. */
interface Literal {
  node: { value: string };
  parent: { source?: unknown; callee?: { type: string; name?: string } };
}

/** As the parser that loads the file finds them. */
function relativeImportsOf(jiti: Jiti, filename: string, source: string): string[] {
  const names: string[] = [];
  function StringLiteral({ node, parent: { source, callee } }: Literal): void {
    if (source === node || callee?.type === "Import" || callee?.name === "require") names.push(node.value);
  }
  // The whole program is read first, before the other plugins rewrite its imports.
  const Program = (program: { traverse(visitor: object): void }) => program.traverse({ StringLiteral });
  const babel = { plugins: [{ visitor: { Program } }] };
  jiti.transform({ filename, source, ts: /\.[cm]?ts$/.test(filename), async: true, babel });
  return names.filter((name) => name.startsWith("."));
}

function cannotReload(path: string): PactError {
  const file = JSON.stringify(relative(process.cwd(), path));
  const message = `${file} has changed, and Node cannot load a JavaScript module twice. Restart the inspector to run it.`;
  return new PactError("module_changed", message);
}
