// Gives a compute entry point that declares no workgroup size one of 1, 1, 1, with a warning.
// Vulkan requires a size, but some compilers leave it out.
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_WORKGROUP_SIZE_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_WORKGROUP_SIZE_H_

#include "legalize/pass.h"

namespace spv2wgsl::legalize {

extern const Pass kDefaultWorkgroupSize;

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_WORKGROUP_SIZE_H_
