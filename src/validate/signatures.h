// The types that each translated instruction takes and gives.
#ifndef SPV2WGSL_VALIDATE_SIGNATURES_H_
#define SPV2WGSL_VALIDATE_SIGNATURES_H_

#include "validate/vocabulary.h"

namespace spv2wgsl::validate {

// `function` holds `inst`, or is null at module scope. The module's earlier declarations are sound.
// An instruction that has no signature fits, since translating it is refused.
bool FitsSignature(const Module& module, const Function* function, const Instruction& inst);

}  // namespace spv2wgsl::validate

#endif  // SPV2WGSL_VALIDATE_SIGNATURES_H_
