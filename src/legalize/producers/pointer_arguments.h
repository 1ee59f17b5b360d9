// A pointer argument must be a whole variable or a parameter (SPIR-V 2.16.1). A call that passes an
// access chain goes instead to a copy of the callee that takes the chain's base and indices:
//
//   inc(&s.items[i])       inc_1(&s, i)
//   fn inc(p) { ... }      fn inc_1(base, i) { p = &base.items[i]; ... }
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_POINTER_ARGUMENTS_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_POINTER_ARGUMENTS_H_

#include <memory>

#include "spirv/module.h"
#include "support/diagnostics.h"

namespace spv2wgsl::legalize {

// Returns null after reporting an error, if the copies would be many times the module's size.
std::unique_ptr<spirv::Module> PassWholeVariables(const spirv::Module& module,
                                                  Diagnostics& diagnostics);

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_POINTER_ARGUMENTS_H_
