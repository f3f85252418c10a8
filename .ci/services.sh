#!/usr/bin/env bash
# Starts PostgreSQL and Temporal on loopback, runs the service tests, and stops both. Run it as ./verify.sh services.
set -euo pipefail
source .ci/servers.sh

missing=()
postgres_bin=$(find_postgres) || missing+=("PostgreSQL is missing. Install it with: apt-get install postgresql, or brew install postgresql")
temporal=$(find_temporal) || missing+=("Temporal's server is missing. Install it with: brew install temporal, or ${INSTALL_TEMPORAL[*]}")
if ((${#missing[@]})); then
  printf '%s\n' "${missing[@]}" >&2
  exit 2
fi

scratch=$(mktemp -d "${TMPDIR:-/tmp}/pactgraph-services.XXXXXX")
temporal_pid='' tests_pid=''

# PostgreSQL refuses to run as root.
as_postgres() (
  cd "$scratch"
  if ((EUID == 0)); then runuser -u postgres -- "$postgres_bin/$1" "${@:2}"; else "$postgres_bin/$1" "${@:2}"; fi
)

stop() {
  trap '' INT TERM HUP
  set +e
  if [[ -n $tests_pid ]]; then kill "$tests_pid"; fi
  # It keeps everything in memory, so there is nothing to wait for.
  if [[ -n $temporal_pid ]]; then kill -KILL "$temporal_pid"; fi
  wait
  # With the shared cluster goes any that an interrupted test had started for itself.
  for pid_file in "$scratch"/*/postmaster.pid; do
    if [[ -f $pid_file ]]; then as_postgres pg_ctl stop --pgdata "${pid_file%/*}" --mode immediate; fi
  done
  rm -rf "$scratch"
} >/dev/null 2>&1
trap stop EXIT
trap 'exit 130' INT
trap 'exit 143' TERM HUP

free_port() { node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })'; }

start_postgres() {
  local port
  port=$(free_port)
  as_postgres pg_ctl start --pgdata shared --log shared.log \
    --options "-p $port -c listen_addresses=127.0.0.1 -c unix_socket_directories=''" >/dev/null || return
  export PACTGRAPH_TEST_POSTGRES=postgres://pactgraph:$password@127.0.0.1:$port/postgres
}

start_temporal() {
  local port deadline=$((SECONDS + 90))
  port=$(free_port)
  "$temporal" server start-dev --headless --ip 127.0.0.1 --port "$port" \
    --dynamic-config-value frontend.enableServerVersionCheck=false >"$scratch/temporal.log" 2>&1 </dev/null &
  temporal_pid=$!
  export PACTGRAPH_TEST_TEMPORAL=127.0.0.1:$port
  until "$temporal" operator namespace describe --namespace default --address "$PACTGRAPH_TEST_TEMPORAL" &>/dev/null; do
    if ((SECONDS > deadline)); then kill -KILL "$temporal_pid"; fi
    kill -0 "$temporal_pid" 2>/dev/null || { temporal_pid='' && return 1; }
    sleep 0.2
  done
}

# As in: start FUNCTION LOG. Another program may take a free port first, so it tries again.
start() {
  "$1" || "$1" || "$1" || {
    cat "$scratch/$2" >&2
    exit 1
  }
}

password=$(node -p 'crypto.randomUUID()')
echo "$password" >"$scratch/password"
if ((EUID == 0)); then chown -R postgres "$scratch"; fi
as_postgres initdb --pgdata shared --username pactgraph --pwfile password --auth scram-sha-256 \
  --encoding UTF8 --no-locale --no-sync >/dev/null
export TEMPORAL_VERSION_CHECK_DISABLED=1
start start_postgres shared.log
start start_temporal temporal.log

# For the tests that crash a cluster of their own.
export PACTGRAPH_TEST_POSTGRES_BIN=$postgres_bin PACTGRAPH_TEST_SCRATCH=$scratch
# In the background, since bash handles a signal only between foreground commands.
node_modules/.bin/vitest run --config vitest.services.config.ts "$@" &
tests_pid=$!
status=0
wait "$tests_pid" || status=$?
tests_pid=''
exit "$status"
