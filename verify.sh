#!/usr/bin/env bash
# Sets up, checks and runs the project. It needs only Node and npm.
set -euo pipefail

caller=$PWD
cd -- "$(dirname -- "${BASH_SOURCE[0]}")" >/dev/null
root=$PWD
bin=$root/node_modules/.bin

# The names of the folders that hold a file, as in: folders examples src/main.ts
folders() {
  local path
  for path in "$1"/*/"$2"; do
    if [[ -f $path ]]; then basename "${path%/"$2"}"; fi
  done
}
examples() { folders examples src/main.ts; }
chapters() { folders labs solution/main.ts; }

usage() {
  cat <<USAGE
Usage: ./verify.sh [COMMAND]

  (no command)         Build, lint, check types, and run every test that needs no server
  example NAME [ARGS]  Run an example: $(examples | xargs)
  lab CHAPTER          Test your work on a tutorial chapter: $(chapters | xargs)
  build CHAPTER        Compile and test a chapter's solution
  gates CHAPTER        The same, then check its lint, starter and transcript; --write recaptures the transcript
  package              Install the package outside the checkout, and use it there
  services [FILTERS]   Start PostgreSQL, PgBouncer, Temporal and llama.cpp, run the tests that need them, and stop them
  browser [FILTERS]    Test the inspector and the chat pages in Chromium
  bench [WORKLOADS]    Measure against XState, Mastra, LangGraph.js and DBOS; takes --rounds N and --write

Each command first installs and builds whatever is missing.
USAGE
}

refuse() {
  printf '%s\n' "$@" >&2
  exit 2
}

# As in: expect_one chapter "$name" "$(chapters)"
expect_one() {
  local valid
  for valid in $3; do
    if [[ $2 == "$valid" ]]; then return; fi
  done
  if [[ -z $2 ]]; then refuse "Name one $1: $(xargs <<<"$3")"; fi
  refuse "There is no $1 named $(printf %q "$2"). Choose from: $(xargs <<<"$3")"
}

# Shows a command's output only if it fails, and leaves stdin and stdout to an example.
quietly() {
  local output
  output=$("$@" </dev/null 2>&1) && return
  printf '%s\n' "$output" >&2
  return 1
}

install() {
  command -v node >/dev/null || refuse "Pactgraph needs Node 20.19 or later, and there is no node on the PATH."
  local stamp=node_modules/.installed wanted
  wanted=$({ node --version; cat pnpm-*.yaml package.json {docs,labs,packages/*,examples/*}/package.json; } | cksum)
  if [[ -f $stamp && $(<"$stamp") == "$wanted" ]]; then return; fi

  node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
    process.exitCode = major > 20 || (major === 20 && minor >= 19) ? 0 : 1' ||
    refuse "Pactgraph needs Node 20.19 or later, and this is $(node --version)."
  echo "Installing dependencies. The first time, this can take a few minutes..." >&2
  quietly npx --yes pnpm@10.34.10 install --frozen-lockfile --config.confirmModulesPurge=false || return
  echo "$wanted" >"$stamp"
}

set_up() { install && quietly "$bin/tsc" -b && quietly node packages/bundle.mjs; }

step() {
  printf '\n== %s\n' "$1"
  "${@:2}"
}

check_all() {
  step "Set up and build" set_up
  step "Lint" "$bin/biome" check --error-on-warnings .
  step "Types" "$bin/tsc" -p tsconfig.check.json
  step "Types of the inspector's page" "$bin/tsc" -p packages/inspector/page
  step "Types of the chat pages" "$bin/tsc" -p examples/support-desk/page
  step "Type tests and tests" "$bin/vitest" run --typecheck
  step "Types with AI SDK 7" "$bin/tsc" -p packages/ai/test/ai-7
  step "Tests with AI SDK 7, on Node 24" npx --yes node@24.24.0 node_modules/vitest/vitest.mjs run --config packages/ai/test/ai-7/vitest.config.ts
}

run_example() {
  expect_one example "${1-}" "$(examples)"
  set_up
  # Paths among the arguments are relative to where the user stands.
  cd "$caller"
  exec "$bin/jiti" "$root/examples/$1/src/main.ts" "${@:2}"
}

# As in: check_chapter lab ch05
check_chapter() {
  expect_one chapter "${2-}" "$(chapters)"
  source labs/runner/gates.sh
  if set_up && "chapter_$1" "${@:2}"; then
    echo "PASS $2"
  else
    echo "FAIL $2"
    exit 1
  fi
}

run_services() {
  set_up
  exec bash .ci/services.sh "$@"
}

run_browser() {
  source .ci/servers.sh
  PACTGRAPH_TEST_CHROMIUM=$(find_chromium) || refuse "These tests need Chromium or Chrome, and found neither. Install one:" \
    "  Debian:  sudo apt-get install chromium" \
    "  macOS:   brew install --cask google-chrome" \
    "Or set PACTGRAPH_TEST_CHROMIUM to the path of its program."
  export PACTGRAPH_TEST_CHROMIUM
  set_up
  exec "$bin/vitest" run --config vitest.browser.config.ts "$@"
}

run_bench() {
  set_up
  echo "Preparing the benchmark. The first time, this takes a few minutes..." >&2
  quietly bash packages/bench/install.sh
  exec packages/bench/sides/node_modules/node/bin/node packages/bench/src/main.ts "$@"
}

case "$#:${1-}" in
  0:) check_all ;;
  *:example) run_example "${@:2}" ;;
  [12]:lab | [12]:build | [12]:gates) check_chapter "$@" ;;
  3:gates) if [[ $3 == --write ]]; then check_chapter "$@"; else refuse "Usage: ./verify.sh gates CHAPTER [--write]"; fi ;;
  1:package) set_up && bash .ci/package.sh ;;
  *:services) run_services "${@:2}" ;;
  *:browser) run_browser "${@:2}" ;;
  *:bench) run_bench "${@:2}" ;;
  *:help | *:--help | *:-h) usage ;;
  *) refuse "Cannot run: ./verify.sh$(printf ' %q' "$@")" "" "$(usage)" ;;
esac
