// Specialization constants in reflection: those that became overrides, and those that were fixed.
#ifndef SPV2WGSL_INTERFACE_REFLECTED_CONSTANTS_H_
#define SPV2WGSL_INTERFACE_REFLECTED_CONSTANTS_H_

#include <span>

#include "interface/reflected_members.h"
#include "interface/reflection.h"
#include "interface/specialization.h"

namespace spv2wgsl::interface {

Json ReflectOverrides(const spirv::Module& module, const Specialization& specialization,
                      std::span<const OverrideRecord> overrides);
Json ReflectFixedConstants(const spirv::Module& module, const Specialization& specialization);

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_REFLECTED_CONSTANTS_H_
