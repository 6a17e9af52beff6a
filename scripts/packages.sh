# shellcheck shell=bash
# The packages that Sapwood needs, and how to get them. The other scripts source this file.

build_packages=(
  g++ cmake ninja-build ccache pkg-config
  libabsl-dev libboost-dev libcli11-dev libcrypt-dev libedit-dev libfmt-dev libicu-dev liblz4-dev
  libspdlog-dev libssl-dev libstemmer-dev
  libutf8proc-dev libxxhash-dev tzdata
)
client_packages=(postgresql-client-15)
test_packages=(
  libgmock-dev libgtest-dev librapidcheck-dev libsqlite3-dev openssl
  dpkg-dev file git postgresql-15 python3-matplotlib python3-psycopg python3-pytest
  python3-pytest-xdist
  # An oracle for the parser.
  libpg-query-dev
  # The sanitizer builds: the compiler, its runtimes and libFuzzer, the symbolizer and the linker.
  clang-19 libclang-rt-19-dev llvm-19 mold
  # What tests/clients drives Sapwood with.
  libpostgresql-jdbc-java pgbouncer python3-django python3-psycopg2 python3-sqlalchemy sysbench
  ruby-activerecord ruby-pg
)
lint_packages=(clang-format-19 clang-tidy-19 flake8 mypy shellcheck)

install_for_run() { install_packages "${build_packages[@]}" "${client_packages[@]}"; }

install_for_test() {
  # A runtime that is already on PATH may not be Debian's, and is left alone.
  local runtimes=()
  command -v node >/dev/null || runtimes+=(nodejs)
  command -v npm >/dev/null || runtimes+=(npm)
  command -v javac >/dev/null || runtimes+=(default-jdk-headless)
  install_packages "${build_packages[@]}" "${client_packages[@]}" "${test_packages[@]}" "${runtimes[@]}"
}

# Installs the pinned packages into node_modules, unless that is newer than the lock file.
install_node_clients() {
  local folder=tests/clients/node
  [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
    npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund >&2
}

install_for_lint() {
  install_for_test
  install_packages "${lint_packages[@]}"
}

# Installs those of the given packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so install the equivalents of these yourself: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  apt_install_without_services "${missing[@]}"
  if [[ " ${missing[*]} " == *" pgbouncer "* ]]; then
    as_root /usr/sbin/update-rc.d pgbouncer disable >&2
  fi
}

# The tests need only the programs of PostgreSQL and PgBouncer, but their packages would also start
# servers. These files prevent that, and are there only during the installation.
apt_install_without_services() {
  local no_cluster=/etc/postgresql-common/createcluster.d/sapwood.conf
  local policy=/usr/sbin/policy-rc.d
  local created=("$no_cluster") status=0
  as_root mkdir -p "${no_cluster%/*}"
  echo "create_main_cluster = false" | as_root tee "$no_cluster" >/dev/null
  if [[ ! -e $policy ]]; then
    created+=("$policy")
    printf '#!/bin/sh\nexit 101\n' | as_root tee "$policy" >/dev/null
    as_root chmod +x "$policy"
  fi
  apt_install "$@" || status=$?
  as_root rm "${created[@]}"
  return "$status"
}

apt_install() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >&2
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}
