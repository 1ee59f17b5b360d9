// Tells the shader which floating-point rules a kernel waives.
//
// A kernel is strict unless an instruction says otherwise, and a shader is the opposite. So the
// shader gets an FPFastMathDefault (SPV_KHR_float_controls2), and decorations where they differ.
//
// llvm-spirv can mark only arithmetic as fast, and has no flag for reassociation. So the four flags
// that only -cl-fast-relaxed-math gives together stand for all that the option permits, and where
// all of a module's arithmetic has them, its comparisons and library calls have them too.
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_FAST_MATH_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_FAST_MATH_H_

#include <cstdint>

#include "legalize/builder.h"
#include "legalize/producers/kernel/kernels.h"
#include "legalize/producers/kernel/source.h"

namespace spv2wgsl::legalize::kernel {

class FastMath {
 public:
  FastMath(const Source& in, Builder& out, const Kernels& kernels);

  // Whether `instruction` may be computed as -cl-fast-relaxed-math allows.
  bool IsRelaxed(const spirv::Instruction& instruction) const;
  // Gives `value`, which stands for `instruction`, its flags. Returns it.
  Id Mark(Id value, const spirv::Instruction& instruction);
  // Call it once every kernel is written.
  void DeclareDefault();

 private:
  uint32_t FlagsOf(const spirv::Instruction& instruction) const;

  const Source& in_;
  Builder& out_;
  uint32_t default_ = 0;
};

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_FAST_MATH_H_
