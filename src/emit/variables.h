// Private and workgroup variables, each declared when it is first needed.
#ifndef SPV2WGSL_EMIT_VARIABLES_H_
#define SPV2WGSL_EMIT_VARIABLES_H_

#include <cstdint>

#include "emit/context.h"

namespace spv2wgsl::emit {

// For an input or output that a callee uses, this is the private copy of it or of one member.
Context::Variable ModuleVariable(Context& context, Id variable,
                                 uint32_t member = spirv::Module::kNoMember);

const Expr* ImplicitVariable(Context& context, Implicit which);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_VARIABLES_H_
