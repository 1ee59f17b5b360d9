// An entry point's execution modes: applied, warned of or refused.
#ifndef SPV2WGSL_EMIT_EXECUTION_MODES_H_
#define SPV2WGSL_EMIT_EXECUTION_MODES_H_

#include "emit/body.h"

namespace spv2wgsl::emit {

void ApplyExecutionModes(Body& body, const interface::EntryUsage& entry,
                         interface::EntryRecord& record);

}  // namespace spv2wgsl::emit

#endif  // SPV2WGSL_EMIT_EXECUTION_MODES_H_
