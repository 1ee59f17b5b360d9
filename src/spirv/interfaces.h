// An entry point lists the variables that it uses: its inputs and outputs, and from SPIR-V 1.4
// every one at module scope. A pass that adds a variable, or a use of one, ends with this.
#ifndef SPV2WGSL_SPIRV_INTERFACES_H_
#define SPV2WGSL_SPIRV_INTERFACES_H_

#include <memory>

#include "spirv/module.h"

namespace spv2wgsl::spirv {

// Appends what each entry point uses and does not list, in the order of the ids.
std::unique_ptr<Module> ListInterfaces(const Module& module);

}  // namespace spv2wgsl::spirv

#endif  // SPV2WGSL_SPIRV_INTERFACES_H_
