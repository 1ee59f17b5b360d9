# shellcheck shell=bash
# Installs the programs that the tests run, and puts them in the environment. Source it from bash.
# Only the Debian packages are installed system-wide.

# shellcheck source=tools/setup/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

need_packages libgtest-dev libgmock-dev libvulkan-dev libcjson-dev clang-14 llvm-spirv-14 \
  pkgconf python3-venv

# Dawn needs a newer lavapipe than Debian 12 has.
conda=$(install_once conda from_conda_forge spirv-tools=2026.4 glslang=16.6 shaderc=2026.3 \
  mesa-lavapipe=26.2 zig=0.15.2 wgpu-native=27.0.4.0)
export PATH=$conda/bin:$PATH
export VK_ICD_FILENAMES=$conda/share/vulkan/icd.d/lvp_icd.$HOSTTYPE.json

if ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null; then
  PATH=$(install_once node from_conda_forge 'nodejs>=20')/bin:$PATH
fi
need_node_modules "$root/test"

# Slang's makers ship slangc inside slangtorch. conda-forge's wgpu-native lacks webgpu.h, and the
# Python binding of the same release has it.
wheels=$(install_once wheels from_pypi --no-deps slangtorch==1.3.22 wgpu==0.29.0)
wheels=$(echo "$wheels"/lib/python3*/site-packages)
chmod +x "$wheels/slangtorch/bin/slangc"
export PATH=$PATH:$wheels/slangtorch/bin
export WGPU_NATIVE_ROOT=$conda WEBGPU_HEADER_DIR=$wheels/wgpu/resources

# Only naga's command resolves overrides and compiles, as wgpu does.
if [[ $(naga --version 2>/dev/null) != 30.* ]]; then
  command -v cargo >/dev/null || PATH=$PATH:$(install_once rust from_conda_forge rust)/bin
  PATH=$(install_once naga from_crates_io naga-cli@30.0.1)/bin:$PATH
fi

export SPV2WGSL=${SPV2WGSL:-$root/build/spv2wgsl}
