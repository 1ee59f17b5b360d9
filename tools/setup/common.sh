# shellcheck shell=bash
# What the set-up scripts share. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/spv2wgsl
export root cache

fail() {
  printf 'error: %s\n' "$@" >&2
  exit 1
}

# Installs those of the named Debian packages that are missing.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. Going on as if it has the equivalent of: $*" >&2
    return
  fi
  local package missing=() sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "run this as root first: apt-get install ${missing[*]}"
    sudo=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable source of the machine's own must not stop the rest.
  "${sudo[@]}" apt-get update -qq || true
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# install_once NAME INSTALLER ARGUMENT...
# Calls INSTALLER FOLDER ARGUMENT... unless it has already finished with these arguments, and prints
# the folder, which is in the cache.
install_once() {
  local folder
  folder=$cache/$1-$(echo "${*:2}" | cksum | cut -d ' ' -f 1)
  if [[ ! -e $folder/.finished ]]; then
    echo "Installing ${*:3} into $folder" >&2
    rm -rf "$folder"
    mkdir -p "$cache"
    "$2" "$folder" "${@:3}" >&2 || fail "could not install ${*:3}"
    touch "$folder/.finished"
  fi
  echo "$folder"
}

from_conda_forge() {
  local client
  client=$(command -v micromamba mamba conda | head -n 1) || true
  [[ $client ]] || fail "the tests need micromamba (or mamba, or conda) on PATH, for conda-forge" \
    "see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
  "$client" create --yes --quiet --prefix "$1" --override-channels -c conda-forge "${@:2}"
}

from_pypi() {
  python3 -m venv "$1" && "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
}

from_crates_io() {
  cargo install --quiet --locked --root "$1" "${@:2}"
}

# Installs the npm packages of a folder, unless they are newer than its lock file.
need_node_modules() {
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    npm ci --prefix "$1" --no-audit --no-fund --loglevel=error >&2
}
