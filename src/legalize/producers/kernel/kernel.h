// Turns a Kernel module (OpenCL C, PTX translators) into a compute shader.
//
// Global and constant memory becomes one storage buffer at group 0, binding 0, and a pointer into
// it becomes a byte offset. A kernel's arguments become one uniform buffer at group 0, binding 1,
// laid out as an OpenCL C struct. docs/producers.md gives the conventions in full.
//
//   kernel void f(global int* p) {      fn f() {
//     p[1] = 7;                           memory.words[(arguments.p + 4) >> 2] = 7;
//   }                                   }
//
// Three analyses come first: kernels.h, places.h and spaces.h. Then functions.cc walks the code,
// and hands each instruction to one of the families in lowering.h. Hardly a type survives, so they
// write a new module rather than edit the old.
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_KERNEL_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_KERNEL_H_

#include "legalize/pass.h"

namespace spv2wgsl::legalize {

bool IsKernel(const spirv::Module& module);

// llvm-spirv's output often breaks rules of SPIR-V that OpenCL drivers do not check: blocks come
// before their dominators, decorations and a phi's predecessors repeat, interfaces are incomplete,
// loop hints name the wrong blocks, and a literal is a Function variable outside any function.
// Mends these, so that the module can be validated. Refuses function pointers, which the validator
// would only call invalid.
extern const Pass kRepairKernel;

// LLVM's constant expressions, such as the address of a table's element, arrive as
// OpSpecConstantOp. Copies each, as an ordinary instruction, to the start of every function that
// uses it.
extern const Pass kExpandConstantExpressions;

// Takes a Kernel module that is valid under the universal rules. Gives a Logical GLSL450 module
// that is valid for Vulkan 1.3 with scalar block layout, except that the functions of the input
// have no merge instructions, and that it may use OpenCL.std.
extern const Pass kLowerKernel;

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_KERNEL_H_
