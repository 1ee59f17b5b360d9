// Tells the plan what the finished tree uses. WebGPU judges a pipeline by that, and it can be less
// than the SPIR-V names: one element of an array, or half of a combined image sampler.
#ifndef SPV2WGSL_EMIT_USES_H_
#define SPV2WGSL_EMIT_USES_H_

#include "emit/module_emitter.h"
#include "interface/plan.h"

namespace spv2wgsl::emit {

// Fills the fields under "In use". It walks all the code, so call it only if they will be read.
void NoteUses(const wgsl::Module& tree, const Declarations& declarations, interface::Plan& plan);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_USES_H_
