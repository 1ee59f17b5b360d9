// Gives a compute entry point that declares no workgroup size one of 1, 1, 1, with a warning.
// Vulkan requires a size, but some compilers leave it out.
#ifndef SPV2WGSL_LEGALIZE_WORKGROUP_SIZE_H_
#define SPV2WGSL_LEGALIZE_WORKGROUP_SIZE_H_

#include "load/diagnostics.h"
#include "load/module.h"

namespace spv2wgsl::legalize {

// Returns whether it changed `module.context()`, after which `module` is out of date.
bool DefaultWorkgroupSize(const load::Module& module, load::Diagnostics& diagnostics);

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_WORKGROUP_SIZE_H_
