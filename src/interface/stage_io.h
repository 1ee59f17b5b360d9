// An entry point's inputs and outputs: WGSL's parameters and results, and which part of which
// SPIR-V variable each carries.
//
//   layout(location = 2) in mat2 m    ->    @location(2) m_0: vec2f, @location(3) m_1: vec2f
//
// WGSL has one scalar or vector at a location. A matrix, array or structure is spread over
// consecutive locations, and variables with a Component decoration are packed into four components,
// so that two stages agree even if each declares only some of them.
//
// This is a choice of the plan, and not a pass. SPIR-V's inputs and outputs are variables and
// WGSL's are values, so the entry point copies between the two in any case, and spreads them as it
// does.
#ifndef SPV2WGSL_INTERFACE_STAGE_IO_H_
#define SPV2WGSL_INTERFACE_STAGE_IO_H_

#include "interface/plan.h"

namespace spv2wgsl::interface {

void PlanStageIo(Environment& env, const Usage& usage, TypeTable& types, Entry& entry);

// Whether some stage has the built-in, as opposed to its being refused by name.
bool IsTranslated(spv::BuiltIn builtin);

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_STAGE_IO_H_
