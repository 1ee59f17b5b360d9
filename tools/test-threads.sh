#!/usr/bin/env bash
# Translates on several threads at once, under ThreadSanitizer.
set -euo pipefail
# shellcheck source=tools/setup/test-env.sh
source "$(dirname "$0")/setup/test-env.sh"
need_packages clang-19 libclang-rt-19-dev
cd "$root"

cmake --preset tsan
cmake --build --preset tsan
TSAN_OPTIONS=halt_on_error=1 build-tsan/api_test --gtest_filter='Threads.*'
