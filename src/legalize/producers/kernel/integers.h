// OpenCL.std's integer functions, for 8 to 64 bits, in instructions that Vulkan has.
//
//   hadd(a, b)      (a & b) + ((a ^ b) >> 1), which cannot overflow
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_INTEGERS_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_INTEGERS_H_

#include <cstdint>
#include <optional>

#include "legalize/term.h"

namespace spv2wgsl::legalize::kernel {

// Vulkan counts, finds and reverses bits in 32-bit words only.
Term CountOnes(const Term& a);
Term CountLeadingZeros(const Term& a);
Term ReverseBits(const Term& a);

// Nothing if the OpenCL.std instruction `op` is no integer function. Operands that it does not have
// are ignored.
std::optional<Term> IntegerFunction(uint32_t op, const Term& a, const Term& b, const Term& c);

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_INTEGERS_H_
