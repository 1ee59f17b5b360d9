// An entry point's execution modes, and what its stage may not do: applied, or refused.
#ifndef SPV2WGSL_INTERFACE_EXECUTION_MODES_H_
#define SPV2WGSL_INTERFACE_EXECUTION_MODES_H_

#include "interface/plan.h"
#include "interface/specialization.h"

namespace spv2wgsl::interface {

// Call it once the entry point has its outputs.
void PlanExecutionModes(Environment& env, const Usage& usage, const Specialization& specialization,
                        Entry& entry);

// Whether the mode is translated, as opposed to refused by name.
bool IsTranslated(spv::ExecutionMode mode);

}  // namespace spv2wgsl::interface

#endif  // SPV2WGSL_INTERFACE_EXECUTION_MODES_H_
