# shellcheck shell=bash
# The Debian packages that Sapwood needs, and how to get them. The other scripts source this file.

build_packages=(
  g++ cmake ninja-build ccache pkg-config
  libabsl-dev libboost-dev libcli11-dev libfmt-dev liblz4-dev libmimalloc-dev libpg-query-dev
  libre2-dev libsimdjson-dev libspdlog-dev libssl-dev libutf8proc-dev libxxhash-dev tzdata
)
client_packages=(postgresql-client-15)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev postgresql-15 python3-psycopg python3-pytest)
lint_packages=(clang-format-19 clang-tidy-19 flake8 git mypy shellcheck)

install_for_run() { install_packages "${build_packages[@]}" "${client_packages[@]}"; }

install_for_test() {
  install_packages "${build_packages[@]}" "${client_packages[@]}" "${test_packages[@]}"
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
  if [[ " ${missing[*]} " == *" postgresql-15 "* ]]; then
    apt_install_without_cluster "${missing[@]}"
  else
    apt_install "${missing[@]}"
  fi
}

# The tests need only PostgreSQL's programs, but its package would also start a server on port 5432.
apt_install_without_cluster() {
  local setting=/etc/postgresql-common/createcluster.d/sapwood.conf status=0
  as_root mkdir -p "${setting%/*}"
  echo "create_main_cluster = false" | as_root tee "$setting" >/dev/null
  apt_install "$@" || status=$?
  as_root rm "$setting"
  return "$status"
}

apt_install() {
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >&2
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}
