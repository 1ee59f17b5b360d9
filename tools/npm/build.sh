#!/usr/bin/env bash
# Builds the npm package and the playground into build-web/dist. Arguments go to CMake.
set -euo pipefail
# shellcheck source=tools/setup/common.sh
source "$(dirname "$0")/../setup/common.sh"

need_packages cmake ninja-build python3 git ca-certificates dpkg-dev
# Last on the path, because the folder also has a clang, a Python and a linker of its own.
command -v emcmake >/dev/null ||
  PATH=$PATH:$(install_once emscripten from_conda_forge emscripten=4.0.9)/bin

build=$root/build-web
emcmake cmake -S "$root/tools/npm" -B "$build" -G Ninja -Wno-dev "$@"
cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)"
rm -rf "$build/dist"
cmake --install "$build" --prefix "$build/dist" >/dev/null
npm pack "$build/dist/package" --pack-destination "$build/dist" --loglevel=error
