// Removes what no entry point needs. Unlike opt's pass, it takes unstructured and invalid modules.
#ifndef SPV2WGSL_SPIRV_DEAD_CODE_H_
#define SPV2WGSL_SPIRV_DEAD_CODE_H_

#include <cstdint>
#include <memory>

#include "spirv/module.h"

namespace spv2wgsl::spirv {

enum class Sweep : uint8_t {
  // Functions, types and constants. Variables and the code of the remaining functions all stay.
  kDeclarations,
  // Also values that no effect depends on, and variables that no code or interface names.
  kEverything,
};

std::unique_ptr<Module> RemoveDeadCode(const Module& module, Sweep sweep);

}  // namespace spv2wgsl::spirv

#endif  // SPV2WGSL_SPIRV_DEAD_CODE_H_
