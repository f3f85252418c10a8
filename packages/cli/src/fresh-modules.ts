// For a command that outlives edits: a module is loaded once, and again when it or a file that it imports has changed.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { PactError } from "pactgraph";
import { type GraphModule, loadModule, locate } from "./module.ts";

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"'\n]*)["']/g;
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
    const sources = await sourcesOf(file);
    const known = this.#loaded.get(file);
    if (known && [...sources].every(([path, text]) => known.sources.get(path) === text)) return known.module;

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

/** A file, and all that it imports by a relative path. */
async function sourcesOf(file: string): Promise<Sources> {
  const { esmResolve } = (await import("jiti")).createJiti(file);
  const sources: Sources = new Map([[file, readFileSync(file, "utf8")]]);
  for (const [path, text] of sources) {
    for (const [, name] of text.matchAll(RELATIVE_IMPORT)) {
      const url = esmResolve(name as string, { parentURL: pathToFileURL(path), try: true });
      const imported = url?.startsWith("file:") && fileURLToPath(url);
      if (imported && !sources.has(imported)) sources.set(imported, readFileSync(imported, "utf8"));
    }
  }
  return sources;
}

function cannotReload(path: string): PactError {
  const file = JSON.stringify(relative(process.cwd(), path));
  const message = `${file} has changed, and Node cannot load a JavaScript module twice. Restart the inspector to run it.`;
  return new PactError("module_changed", message);
}
