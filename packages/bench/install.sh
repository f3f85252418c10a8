#!/usr/bin/env bash
# Installs the peers, a newer Node and the built package into sides/node_modules.
set -euo pipefail

cd -- "$(dirname -- "${BASH_SOURCE[0]}")/sides" >/dev/null
root=$(cd ../../.. && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

(cd "$root" && npm pack --loglevel warn --ignore-scripts --pack-destination "$scratch")
tarball=$(echo "$scratch"/*.tgz)

stamp=node_modules/.installed
wanted=$({ cat package.json; node -p 'JSON.stringify(require(process.argv[1]).dependencies)' "$root/package.json"; } | cksum)
if [[ ! -f $stamp || $(<"$stamp") != "$wanted" ]]; then
  npm install --no-save --no-package-lock --no-audit --no-fund --ignore-scripts "$tarball"
  npm rebuild node
  # The addon has to be built for the Node that loads it, whose headers come with its binary.
  headers=$(echo "$PWD"/node_modules/node/node_modules/node-*/include)
  PATH=$PWD/node_modules/node/bin:$PATH JOBS=max npm_config_nodedir=${headers%/include} npm rebuild better-sqlite3
  echo "$wanted" >"$stamp"
fi

# Every run measures today's build. The package's own node_modules stays, as the peers want other versions.
rm -rf node_modules/pactgraph/packages
tar -xzf "$tarball" -C node_modules/pactgraph --strip-components=1
