// The zero that no compiler can know, which the library's `opaque` adds to the bits of a float.
#ifndef SPV2WGSL_EMIT_HIDDEN_ZERO_H_
#define SPV2WGSL_EMIT_HIDDEN_ZERO_H_

#include "wgsl/builder.h"

namespace spv2wgsl::emit {

// Makes each entry point set it first, if the module has any use of it.
void SetHiddenZero(wgsl::Builder& builder);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_HIDDEN_ZERO_H_
