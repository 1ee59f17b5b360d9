// What WGSL's grammar allows but its compilers refuse as too large.
#ifndef SPV2WGSL_WGSL_PASSES_CAPACITY_H_
#define SPV2WGSL_WGSL_PASSES_CAPACITY_H_

#include <optional>
#include <string>

#include "wgsl/ast.h"

namespace spv2wgsl::wgsl {

// Describes the first variable or function of `module` that Dawn or naga could not hold.
std::optional<std::string> FindExcess(const Module& module);

}  // namespace spv2wgsl::wgsl

#endif  // SPV2WGSL_WGSL_PASSES_CAPACITY_H_
