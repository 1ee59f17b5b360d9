#!/usr/bin/env bash
# Installs what the tests need, builds, and runs every test. Arguments go to CMake.
set -euo pipefail
unset SPV2WGSL
# shellcheck source=tools/setup/test-env.sh
source "$(dirname "$0")/setup/test-env.sh"

"$root/tools/build.sh" -DSPV2WGSL_BUILD_TESTS=ON "$@"
ctest --test-dir "$root/build" --output-on-failure --parallel "$(getconf _NPROCESSORS_ONLN)"
npm test --prefix "$root/test"
