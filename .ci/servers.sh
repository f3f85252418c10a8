# Finds the programs that the service and browser tests need. Sourced by run, services.sh and verify.sh.

TEMPORAL_PREFIX=${XDG_CACHE_HOME:-${HOME:-$PWD}/.cache}/pactgraph/temporal
INSTALL_TEMPORAL=(micromamba create --yes --prefix "$TEMPORAL_PREFIX" --override-channels --channel conda-forge temporalio-cli)
LLAMA_PREFIX=${TEMPORAL_PREFIX%/*}/llama
INSTALL_LLAMA=(micromamba create --yes --prefix "$LLAMA_PREFIX" --override-channels --channel conda-forge 'llama.cpp=*=cpu*' gguf numpy)

first_program() {
  local path
  for path; do
    if [[ -x $path ]]; then echo "$path" && return; fi
  done
  return 1
}

# Prints the folder of PostgreSQL's programs, which most systems keep off the PATH.
find_postgres() {
  local pg_ctl
  pg_ctl=$(first_program "$(command -v pg_ctl)" /usr/{lib/postgresql/*,pgsql-*,local/pgsql}/bin/pg_ctl \
    {/opt/homebrew,/usr/local}/opt/postgresql*/bin/pg_ctl) && dirname "$(realpath "$pg_ctl")"
}

find_pgbouncer() { first_program "$(command -v pgbouncer)" /usr/sbin/pgbouncer; }

find_temporal() { first_program "$(command -v temporal)" {"$TEMPORAL_PREFIX","${HOME-}/.temporalio"}/bin/temporal; }

# Prints a folder that has llama.cpp's server, and beside it a Python that can write a model.
find_llama() {
  local server
  for server in "$LLAMA_PREFIX/bin/llama-server" "$(command -v llama-server)"; do
    if [[ -x $server ]] && "${server%/*}/python3" -c 'import gguf' 2>/dev/null; then echo "${server%/*}" && return; fi
  done
  return 1
}

find_chromium() {
  first_program "${PACTGRAPH_TEST_CHROMIUM-}" "$(command -v chromium)" "$(command -v chromium-browser)" \
    "$(command -v google-chrome)" /Applications/{Chromium,"Google Chrome"}.app/Contents/MacOS/*
}
