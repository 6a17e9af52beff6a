#!/usr/bin/env bash
# Serves one table from two Sapwood shards behind a PostgreSQL 15 coordinator, all on loopback,
# until it is interrupted. The data is temporary. docs/guide/clients.md explains the set-up.
#
#   examples/sharding/start.sh [COORDINATOR_PORT SHARD_PORT SHARD_PORT]
#
# SAPWOOD_BINARY and POSTGRES_BIN name programs to use; otherwise they are built and installed.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$here/../..
(($# > 0)) || set -- 5440 5441 5442
coordinator_port=$1
shard_ports=("${@:2}")

if [[ -z ${SAPWOOD_BINARY:-} ]]; then
  "$root/scripts/run" --help >/dev/null
  SAPWOOD_BINARY=$root/build/release/sapwood
fi
if [[ -z ${POSTGRES_BIN:-} ]]; then
  # shellcheck source=scripts/packages.sh
  source "$root/scripts/packages.sh"
  install_packages postgresql-15
  POSTGRES_BIN=/usr/lib/postgresql/15/bin
fi

folder=$(mktemp -d)
password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
export PGHOST=127.0.0.1 PGUSER=postgres PGDATABASE=postgres PGPASSWORD=$password
servers=()

stop() {
  ((${#servers[@]} == 0)) || kill -INT "${servers[@]}" 2>/dev/null || true
  wait
  rm -rf "$folder"
}
trap stop EXIT
trap exit INT TERM

sql() { "$POSTGRES_BIN/psql" --no-psqlrc --quiet --set=ON_ERROR_STOP=1 "$@"; }

# Runs a server in the background, and returns once it answers on the port.
start_server() {
  local port=$1 log=$folder/$1.log
  # Bash makes a background command ignore SIGINT unless it is told otherwise.
  env --default-signal=INT "${@:2}" >"$log" 2>&1 &
  servers+=($!)
  until sql --port="$port" --command= 2>/dev/null; do
    kill -0 $! 2>/dev/null || { cat "$log" >&2 && exit 1; }
    sleep 0.1
  done
}

start_coordinator() {
  local home=$folder/coordinator as_user=()
  mkdir -m 700 "$home"
  echo "$password" >"$home/password"
  if ((EUID == 0)); then # PostgreSQL refuses to run as root.
    chmod 711 "$folder"
    chown -R nobody "$home"
    as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups env --chdir="$home")
  fi
  # It must sort text as the shards do, or it would push down comparisons that they answer otherwise.
  "${as_user[@]}" "$POSTGRES_BIN/initdb" --username=postgres --pwfile="$home/password" --no-sync \
    --auth=scram-sha-256 --encoding=UTF8 --locale=C --lc-ctype=C.UTF-8 "$home/data" >/dev/null
  start_server "$coordinator_port" "${as_user[@]}" "$POSTGRES_BIN/postgres" -D "$home/data" \
    -h "$PGHOST" -p "$coordinator_port" -k '' -c enable_partitionwise_aggregate=on
  sql --port="$coordinator_port" --file="$here/coordinator.sql"
}

start_shard() {
  local number=$1 port=${shard_ports[$1]}
  SAPWOOD_PASSWORD=$password start_server "$port" \
    "$SAPWOOD_BINARY" serve "$folder/shard_$number" --listen "$PGHOST" --port "$port"
  sql --port="$port" --file="$here/shard.sql"
  sql --port="$coordinator_port" --file="$here/attach_shard.sql" --set=shard="shard_$number" \
    --set=port="$port" --set=number="$number" --set=shard_count="${#shard_ports[@]}"
}

announce() { echo "$1: psql postgresql://postgres:$password@$PGHOST:$2/postgres"; }

start_coordinator
for number in "${!shard_ports[@]}"; do
  start_shard "$number"
  announce "shard $number" "${shard_ports[number]}"
done
announce coordinator "$coordinator_port"
wait -n
