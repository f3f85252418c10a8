// Builds what is shipped as a bundle. It runs after tsc, from `prepare` and from verify.sh.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const packages = fileURLToPath(new URL(".", import.meta.url));

/** Bundles into `outdir`, beside the licence of each library that went in. */
async function bundle(options) {
  const { metafile } = await build({ absWorkingDir: packages, bundle: true, metafile: true, ...options });
  const libraries = Object.keys(metafile.inputs).flatMap(
    (path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  const notices = [...new Set(libraries)].sort().map((folder) => noticeOf(join(packages, folder)));
  if (notices.length > 0) writeFileSync(join(packages, options.outdir, "LICENSES.txt"), notices.join("\n\n"));
  // A chunk's name changes with its content, so earlier ones would pile up.
  for (const file of readdirSync(join(packages, options.outdir))) {
    const path = `${options.outdir}/${file}`;
    if (file.startsWith("chunk-") && !(path in metafile.outputs)) rmSync(join(packages, path));
  }
  return metafile;
}

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), "utf8");
  const { name, version } = JSON.parse(read("package.json"));
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (licence === undefined) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
  return `== ${name} ${version}\n\n${read(licence)}`;
}

/**
 * esbuild makes a chunk for each set of entries that share code. If the other entries import the main one, as their
 * users do anyway, few chunks are left.
 */
const fewChunks = {
  name: "few-chunks",
  setup(build) {
    build.onLoad({ filter: /core.dist.(authoring|explain|runs|store|internal)\.js$/ }, ({ path }) => ({
      contents: `import "main-entry";\n${readFileSync(path, "utf8")}`,
    }));
    build.onResolve({ filter: /^main-entry$/ }, () => ({
      path: join(packages, "core/dist/index.js"),
      sideEffects: true,
    }));
  },
};

// Node takes longer to find and link the small modules of core and its libraries than to run them. The bundle stays
// readable, and its entries share chunks, so there is one copy of each class.
await bundle({
  entryPoints: ["index", "internal", "authoring", "explain", "runs", "store"].map((name) => `core/dist/${name}.js`),
  outdir: "core/dist/bundle",
  // Bundled, its calls of `require` would be renamed, and an application's own bundler could not follow them.
  external: ["../peers.cjs"],
  platform: "node",
  format: "esm",
  target: "node20",
  splitting: true,
  plugins: [fewChunks],
});

/** Takes core file by file, and leaves out each file whose exports are not used, with all that it imports. */
const onlyUsedFiles = {
  name: "only-used-files",
  setup(build) {
    const file = (...path) => ({ path: join(...path), sideEffects: false });
    build.onResolve({ filter: /^pactgraph$/ }, () => file(packages, "core/dist/index.js"));
    build.onResolve({ filter: /^pactgraph\/internal$/ }, () => file(packages, "core/dist/internal.js"));
    build.onResolve({ filter: /^\./ }, ({ resolveDir, path }) =>
      resolveDir.startsWith(join(packages, "core/dist")) ? file(resolveDir, path) : undefined,
    );
  },
};

// Temporal's sandbox has none of Node's modules, and its bundler follows every import, used or not. So the workflow
// is shipped with just the files of core that it uses.
const { outputs } = await bundle({
  entryPoints: { workflow: "temporal/dist/workflow/index.js" },
  outdir: "temporal/dist/bundle",
  external: ["@temporalio/*"],
  plugins: [onlyUsedFiles],
  platform: "node",
  format: "esm",
  target: "node20",
});
const imported = Object.values(outputs).flatMap(({ imports }) => imports.map(({ path }) => path));
const unloadable = imported.filter((path) => path !== "@temporalio/workflow");
if (unloadable.length > 0) throw new Error(`Temporal's sandbox cannot load ${[...new Set(unloadable)].join(", ")}.`);

await bundle({
  entryPoints: ["index.html", "icon.svg", "main.tsx"].map((file) => `inspector/page/${file}`),
  outdir: "inspector/dist/page",
  loader: { ".html": "copy", ".svg": "copy" },
  format: "esm",
  target: "es2023",
  minify: true,
  // The root package declares that it has no side effects, which is not true of a style sheet.
  ignoreAnnotations: true,
  banner: { js: "/*! The licences of the bundled libraries are in LICENSES.txt, beside this file. */" },
});
