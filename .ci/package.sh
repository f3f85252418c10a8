#!/usr/bin/env bash
# Installs Pactgraph as a user would, outside the checkout, and uses it there. Run it as ./verify.sh package.
set -euo pipefail

root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export npm_config_loglevel=error npm_config_audit=false npm_config_fund=false npm_config_update_notifier=false

# Prints what an expression makes of the package's manifest.
manifest() { node -p "const manifest = require(process.argv[1]); $1" "$root/package.json"; }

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

# As in: try_install FOLDER SOURCE
try_install() (
  mkdir "$scratch/$1"
  cd "$scratch/$1"
  echo '{ "private": true, "type": "module" }' >package.json
  npm install "$2"
  try_command
  try_inspector

  npm install $(manifest '`zod@${manifest.dependencies.zod} @types/node@${manifest.devDependencies["@types/node"]}`')

  compile_and_run() {
    "$root/node_modules/.bin/tsc" --strict --module nodenext --target es2023 --types node "$1.ts"
    node "$1.js"
  }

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

  # Temporal's bundler finds the workflow's imports by itself, and refuses any that its sandbox cannot load.
  node --input-type=module -e 'import { bundleWorkflowCode, DefaultLogger } from "@temporalio/worker";
    import { workflowsPath } from "pactgraph/temporal";
    await bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger("WARN") });'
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

printf '\n== Install from git (the last commit)\n'
try_install git "git+$(node -p 'url.pathToFileURL(process.cwd()).href')#$(git rev-parse HEAD)"

echo "PASS package"
