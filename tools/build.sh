#!/usr/bin/env bash
# Installs what the build needs, and builds build/spv2wgsl and the libraries. Arguments go to CMake.
set -euo pipefail
# shellcheck source=tools/setup/common.sh
source "$(dirname "$0")/setup/common.sh"

need_packages g++ cmake ninja-build python3 git ca-certificates dpkg-dev \
  libabsl-dev libcli11-dev nlohmann-json3-dev

CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} \
  cmake -S "$root" -B "$root/build" -DSPV2WGSL_BUILD_TESTS=OFF "$@"
cmake --build "$root/build" --parallel "$(getconf _NPROCESSORS_ONLN)"
