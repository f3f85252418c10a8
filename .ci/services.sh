#!/usr/bin/env bash
# Starts PostgreSQL, PgBouncer, Temporal and llama.cpp on loopback, runs the service tests, and stops them all.
# Run it as ./verify.sh services. With --hold SERVER, for the benchmark, it starts only postgres or temporal, prints
# the address, and stops it when stdin closes.
set -euo pipefail
source .ci/servers.sh

vitest=(node_modules/.bin/vitest --config vitest.services.config.ts)

# Few files of tests need llama.cpp or Chromium, so a run that leaves them out does without.
# As in: selects FILE [FILTERS]
selects() {
  local file=$1
  shift
  if (($# == 0)); then return; fi
  # The configuration insists on these two addresses, which a listing does not use.
  [[ $(PACTGRAPH_TEST_POSTGRES=- PACTGRAPH_TEST_TEMPORAL=- "${vitest[@]}" list "$@" --filesOnly) == *"$file"* ]]
}

missing=() llama_bin='' held=''
if [[ ${1-} == --hold ]]; then held=$2; fi
[[ $held == temporal ]] || postgres_bin=$(find_postgres) || missing+=("PostgreSQL is missing. Install it with: apt-get install postgresql, or brew install postgresql")
[[ -n $held ]] || pgbouncer=$(find_pgbouncer) || missing+=("PgBouncer is missing. Install it with: apt-get install pgbouncer, or brew install pgbouncer")
[[ $held == postgres ]] || temporal=$(find_temporal) || missing+=("Temporal's server is missing. Install it with: brew install temporal, or ${INSTALL_TEMPORAL[*]}")
if [[ -z $held ]] && { selects instances-in-chromium.service.ts "$@" || selects .browser.ts "$@"; }; then
  PACTGRAPH_TEST_CHROMIUM=$(find_chromium) || missing+=("Chromium is missing. Install it with: apt-get install chromium")
  export PACTGRAPH_TEST_CHROMIUM
fi
if [[ -z $held ]] && selects llama.service.ts "$@"; then
  llama_bin=$(find_llama) || missing+=("llama.cpp is missing. Install it with:$(printf ' %q' "${INSTALL_LLAMA[@]}")")
fi
if ((${#missing[@]})); then
  printf '%s\n' "${missing[@]}" >&2
  exit 2
fi

scratch=$(mktemp -d "${TMPDIR:-/tmp}/pactgraph-services.XXXXXX")
pgbouncer_pid='' temporal_pid='' llama_pid='' tests_pid=''

# PostgreSQL refuses to run as root.
as_postgres() (
  cd "$scratch"
  if ((EUID == 0)); then runuser -u postgres -- "$postgres_bin/$1" "${@:2}"; else "$postgres_bin/$1" "${@:2}"; fi
)

stop() {
  trap '' INT TERM HUP
  set +e
  if [[ -n $tests_pid ]]; then kill "$tests_pid"; fi
  # These keep everything in memory, so there is nothing to wait for.
  for pid in $pgbouncer_pid $temporal_pid $llama_pid; do kill -KILL "$pid"; done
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

# As in: wait_for PID PAUSE COMMAND. Fails if the process ends first, and kills it after 90 seconds.
wait_for() {
  local deadline=$((SECONDS + 90))
  until "${@:3}" &>/dev/null; do
    if ((SECONDS > deadline)); then kill -KILL "$1"; fi
    kill -0 "$1" 2>/dev/null || return 1
    sleep "$2"
  done
}

# In transaction mode, with few connections, so that a client's statements go to different ones.
start_pgbouncer() {
  local port server=${PACTGRAPH_TEST_POSTGRES##*:} as_user=()
  port=$(free_port)
  echo "\"pactgraph\" \"$password\"" >"$scratch/users.txt"
  printf '%s\n' '[databases]' "* = host=127.0.0.1 port=${server%/*}" '[pgbouncer]' \
    listen_addr=127.0.0.1 "listen_port=$port" unix_socket_dir= auth_type=scram-sha-256 "auth_file=$scratch/users.txt" \
    pool_mode=transaction default_pool_size=4 server_round_robin=1 >"$scratch/pgbouncer.ini"
  if ((EUID == 0)); then as_user=(--user postgres); fi
  "$pgbouncer" ${as_user[@]+"${as_user[@]}"} "$scratch/pgbouncer.ini" >"$scratch/pgbouncer.log" 2>&1 </dev/null &
  pgbouncer_pid=$!
  export PACTGRAPH_TEST_PGBOUNCER=postgres://pactgraph:$password@127.0.0.1:$port/postgres
  wait_for "$pgbouncer_pid" 0.1 grep -q 'process up' "$scratch/pgbouncer.log" ||
    { pgbouncer_pid='' && return 1; }
}

start_temporal() {
  local port
  port=$(free_port)
  "$temporal" server start-dev --headless --ip 127.0.0.1 --port "$port" \
    --dynamic-config-value frontend.enableServerVersionCheck=false >"$scratch/temporal.log" 2>&1 </dev/null &
  temporal_pid=$!
  export PACTGRAPH_TEST_TEMPORAL=127.0.0.1:$port
  wait_for "$temporal_pid" 0.2 "$temporal" operator namespace describe --namespace default --address "$PACTGRAPH_TEST_TEMPORAL" ||
    { temporal_pid='' && return 1; }
}

# With one thread, one slot and no cache, the same request and seed always get the same reply.
start_llama() {
  local port
  port=$(free_port)
  "$llama_bin/llama-server" --model "$scratch/tiny.gguf" --chat-template chatml --ctx-size 4096 \
    --host 127.0.0.1 --port "$port" --offline --threads 1 --poll 0 --parallel 1 --no-cache-prompt --cache-ram 0 \
    >"$scratch/llama.log" 2>&1 </dev/null &
  llama_pid=$!
  export PACTGRAPH_TEST_LLAMA=http://127.0.0.1:$port/v1
  wait_for "$llama_pid" 0.2 node -e 'fetch(process.argv[1]).then(({ ok }) => process.exit(ok ? 0 : 1))' "$PACTGRAPH_TEST_LLAMA/health" ||
    { llama_pid='' && return 1; }
}

# As in: start FUNCTION LOG. Another program may take a free port first, so it tries again.
start() {
  "$1" || "$1" || "$1" || {
    cat "$scratch/$2" >&2
    exit 1
  }
}

# As in: hold ADDRESS
hold() {
  echo "$1"
  while read -r; do :; done
  exit 0
}

export TEMPORAL_VERSION_CHECK_DISABLED=1
if [[ $held == temporal ]]; then start start_temporal temporal.log && hold "$PACTGRAPH_TEST_TEMPORAL"; fi

password=$(node -p 'crypto.randomUUID()')
echo "$password" >"$scratch/password"
if ((EUID == 0)); then chown -R postgres "$scratch"; fi
as_postgres initdb --pgdata shared --username pactgraph --pwfile password --auth scram-sha-256 \
  --encoding UTF8 --no-locale --no-sync >/dev/null
start start_postgres shared.log
if [[ $held == postgres ]]; then hold "$PACTGRAPH_TEST_POSTGRES"; fi
start start_pgbouncer pgbouncer.log
start start_temporal temporal.log
if [[ -n $llama_bin ]]; then
  "$llama_bin/python3" .ci/tiny-model.py "$scratch/tiny.gguf"
  start start_llama llama.log
fi

# For the tests that crash a cluster of their own, or need a Temporal server with low limits.
export PACTGRAPH_TEST_TEMPORAL_BIN=$temporal PACTGRAPH_TEST_POSTGRES_BIN=$postgres_bin PACTGRAPH_TEST_SCRATCH=$scratch
# In the background, since bash handles a signal only between foreground commands.
"${vitest[@]}" run "$@" &
tests_pid=$!
status=0
wait "$tests_pid" || status=$?
tests_pid=''
exit "$status"
