// Turns a Kernel module (OpenCL C, PTX translators) into a compute shader.
//
// Global and constant memory becomes one storage buffer at group 0, binding 0, and a pointer into
// it becomes a byte offset. A kernel's arguments become one uniform buffer at group 0, binding 1,
// laid out as an OpenCL C struct. docs/producers.md gives the conventions in full.
#ifndef SPV2WGSL_LEGALIZE_KERNEL_KERNEL_H_
#define SPV2WGSL_LEGALIZE_KERNEL_KERNEL_H_

#include <memory>

#include "load/diagnostics.h"

namespace spvtools::opt {
class IRContext;
}  // namespace spvtools::opt

namespace spv2wgsl::legalize {

// llvm-spirv's output often breaks rules of SPIR-V that OpenCL drivers do not check: blocks come
// before their dominators, decorations and a phi's predecessors repeat, interfaces are incomplete,
// loop hints name the wrong blocks, and a literal is a Function variable outside any function.
// Mends these, so that the module can be validated.
// Returns false after refusing function pointers, which the validator would only call invalid.
bool RepairKernel(spvtools::opt::IRContext& context, load::Diagnostics& diagnostics);

// `context` holds a Kernel module that is valid under the universal rules. It is replaced by a
// Logical GLSL450 module that is valid for Vulkan 1.3 with scalar block layout, except that it has
// no merge instructions, and may use OpenCL.std. Returns false after reporting an error.
bool LowerKernel(std::unique_ptr<spvtools::opt::IRContext>& context, const Options& options,
                 load::Diagnostics& diagnostics);

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_KERNEL_KERNEL_H_
