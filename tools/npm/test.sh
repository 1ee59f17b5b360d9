#!/usr/bin/env bash
# Builds the npm package and the playground, and tests them against build/spv2wgsl.
set -euo pipefail
# shellcheck source=tools/setup/test-env.sh
source "$(dirname "$0")/../setup/test-env.sh"

[[ -x $SPV2WGSL ]] || fail "$SPV2WGSL is missing; run tools/build.sh first"
[[ ${CHROMIUM:-} ]] || command -v chromium >/dev/null || need_packages chromium
need_node_modules "$root/test/web"
"$root/tools/npm/build.sh" "$@"
npm test --prefix "$root/test/web"
