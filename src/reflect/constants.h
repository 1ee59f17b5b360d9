// Specialization constants in reflection: those that became overrides, and those that were fixed.
#ifndef SPV2WGSL_REFLECT_CONSTANTS_H_
#define SPV2WGSL_REFLECT_CONSTANTS_H_

#include "interface/plan.h"
#include "reflect/members.h"

namespace spv2wgsl::reflect {

Json DescribeOverrides(const spirv::Module& module, const interface::Plan& plan);
Json DescribeFixedConstants(const spirv::Module& module, const interface::Plan& plan);

}  // namespace spv2wgsl::reflect

#endif  // SPV2WGSL_REFLECT_CONSTANTS_H_
