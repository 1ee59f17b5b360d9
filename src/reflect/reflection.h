// Describes a plan for the host, in the format of docs/reflection.md.
#ifndef SPV2WGSL_REFLECT_REFLECTION_H_
#define SPV2WGSL_REFLECT_REFLECTION_H_

#include <string>

#include "interface/planner.h"

namespace spv2wgsl::reflect {

// The plan must know what is in use. `from_kernel` says that the module was a Kernel module.
std::string Reflect(interface::Interface& interface, bool from_kernel);

}  // namespace spv2wgsl::reflect

#endif  // SPV2WGSL_REFLECT_REFLECTION_H_
