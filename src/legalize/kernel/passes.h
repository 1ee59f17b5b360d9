// The steps before and after lowering, which edit opt's IR in place.
#ifndef SPV2WGSL_LEGALIZE_KERNEL_PASSES_H_
#define SPV2WGSL_LEGALIZE_KERNEL_PASSES_H_

#include "load/module.h"

namespace spv2wgsl::legalize::kernel {

// See RepairKernel.
void Repair(spvtools::opt::IRContext& context);

// LLVM's constant expressions, such as the address of a table's element, arrive as
// OpSpecConstantOp. Copies each, as an ordinary instruction, to the start of every function that
// uses it. Returns false if the copies would be out of proportion to the module.
bool ExpandConstantExpressions(spvtools::opt::IRContext& context);

// Removes what no entry point's effects depend on, such as the wide twins of narrowing.h, and lists
// each entry point's interface. opt's own dead-code pass needs structured control flow.
void RemoveDeadCode(spvtools::opt::IRContext& context);

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_KERNEL_PASSES_H_
