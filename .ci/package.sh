#!/usr/bin/env bash
# Installs Pactgraph as a user would, outside the checkout, and uses it there. Run it as ./verify.sh package.
set -euo pipefail

root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export npm_config_loglevel=error npm_config_audit=false npm_config_fund=false npm_config_update_notifier=false

# Prints what an expression makes of the package's manifest.
manifest() { node -p "const manifest = require(process.argv[1]); $1" "$root/package.json"; }

# As in: compile_and_run NAME [COMPILER FLAGS]
compile_and_run() {
  "$root/node_modules/.bin/tsc" --strict --module nodenext --target es2023 --types node "${@:2}" "$1.ts"
  node "$1.js"
}

# A new user's first minutes, with nothing but the package installed. The answer is the command that `run` printed.
try_command() {
  local status=0
  npx --no pactgraph init
  npx --no pactgraph run critic.ts --input-file input.yaml --run-id first >suspended.txt || status=$?
  cat suspended.txt
  [[ $status == 3 ]]
  grep '^  npx pactgraph answer first .* yes$' suspended.txt | bash
  npx --no pactgraph show first | grep 'approve answered true by'
}

# inspect serves its page from the installed package, outside the checkout.
try_inspector() {
  cp "$root/.ci/inspector.mjs" .
  node inspector.mjs
  grep -q '^== preact' node_modules/pactgraph/packages/inspector/dist/page/LICENSES.txt
}

# Each subpath loads through require, and from a bundle in both formats. Temporal's SDK and SQLite's driver have
# native code, which no bundle can hold.
try_bundles() {
  local format subpaths
  subpaths=$(manifest 'Object.keys(manifest.exports)
    .filter((path) => !/internal|json/.test(path))
    .map((path) => manifest.name + path.slice(1)).join(" ")')
  node -e 'for (const name of process.argv.slice(1)) require(name)' $subpaths
  cp "$root/.ci/bundled.ts" .
  for name in $subpaths; do echo "export * as ${name//\//_} from \"$name\";"; done >>bundled.ts
  for format in esm:mjs cjs:cjs; do
    "$root/node_modules/.bin/esbuild" bundled.ts --bundle --platform=node --log-level=error \
      --format="${format%:*}" --outfile="bundles/app.${format#*:}" --external:'@temporalio/*'
    node "bundles/app.${format#*:}"
  done
}

# Without a compiler or a binary to download, the install leaves SQLite out, and all else works.
try_without_compiler() (
  mkdir "$scratch/no-compiler"
  cd "$scratch/no-compiler"
  echo '{ "private": true, "type": "module" }' >package.json
  CC=false CXX=false npm_config_build_from_source=true npm install "$1" "$(manifest '`zod@${manifest.dependencies.zod}`')"
  cp "$root/.ci/consumer.ts" .
  "$root/node_modules/.bin/esbuild" consumer.ts --log-level=error --outfile=consumer.js
  node consumer.js
  node --input-type=module -e 'import assert from "node:assert";
    import "pactgraph/postgres";
    import { sqliteJournal } from "pactgraph/sqlite";
    assert.throws(() => sqliteJournal("runs.db"), { code: "peer_missing", message: /npm install better-sqlite3/ });'
)

# As in: try_install FOLDER SOURCE
try_install() (
  mkdir "$scratch/$1"
  cd "$scratch/$1"
  echo '{ "private": true, "type": "module" }' >package.json
  npm install "$2"
  try_command
  try_inspector

  npm install $(manifest '`zod@${manifest.dependencies.zod} @types/node@${manifest.devDependencies["@types/node"]}`')

  # A graph must run before any optional peer is there.
  cp "$root/.ci/consumer.ts" .
  compile_and_run consumer

  cp "$root/.ci/adapters.ts" .
  compile_and_run adapters

  peers=$(manifest 'Object.entries(manifest.peerDependencies ?? {}).map((peer) => peer.join("@")).join("\n")')
  if [[ -n $peers ]]; then tr '\n' '\0' <<<"$peers" | xargs -0 npm install; fi
  # The AI SDK's declarations import these types, and it does not depend on them.
  npm install @types/json-schema@7

  manifest 'Object.keys(manifest.exports)
    .filter((path) => !path.endsWith(".json"))
    .map((path) => manifest.name + path.slice(1))
    .map((name, n) => `import * as m${n} from "${name}"; console.log("${name}:", Object.keys(m${n}).length, "exports");`)
    .join("\n")' >subpaths.ts
  compile_and_run subpaths
  try_bundles

  # Temporal's bundler finds the workflow's imports by itself, and refuses any that its sandbox cannot load.
  node --input-type=module -e 'import { bundleWorkflowCode, DefaultLogger } from "@temporalio/worker";
    import { workflowsPath } from "pactgraph/temporal";
    await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger("WARN") });'
)

# AI SDK 7 needs a later Node than the package does. A peer range that left it out would fail this install.
try_ai_7() (
  mkdir "$scratch/ai-7"
  cd "$scratch/ai-7"
  echo '{ "private": true, "type": "module" }' >package.json
  npm install node@24
  PATH=$PWD/node_modules/node/bin:$PATH
  npm install --legacy-peer-deps=false "$1" ai@7 @ai-sdk/openai-compatible@3 zod@4 @types/node@24 @types/json-schema@7
  npm ls ai
  cp -R "$root/.ci/ai-7/agent.ts" "$root"/packages/ai/test/{openai-server.ts,servers} .
  compile_and_run agent --lib esnext,dom --rewriteRelativeImportExtensions
)

printf '\n== Pack and lint the package\n'
npm pack --pack-destination "$scratch" >/dev/null
tarball=$(echo "$scratch"/*.tgz)
# Fetched here, because an install from git pulls in every devDependency of the root.
npx --yes publint@0.3.25 run --strict "$tarball"
report=$(npx --yes @arethetypeswrong/cli@0.18.5 --profile esm-only --format ascii "$tarball") || {
  echo "$report"
  exit 1
}
echo "The types resolve for every subpath."

printf '\n== Install from the tarball\n'
try_install tarball "$tarball"

printf '\n== Install without a compiler\n'
try_without_compiler "$tarball"

printf '\n== Install beside AI SDK 7, under Node 24\n'
try_ai_7 "$tarball"

printf '\n== Install from git (the last commit)\n'
try_install git "git+$(node -p 'url.pathToFileURL(process.cwd()).href')#$(git rev-parse HEAD)"

echo "PASS package"
