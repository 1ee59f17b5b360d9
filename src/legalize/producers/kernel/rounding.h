// Conversions that round in a chosen direction, which WGSL leaves to the device. They are done on
// the bits, and work lane by lane.
#ifndef SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_ROUNDING_H_
#define SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_ROUNDING_H_

#include "legalize/builder.h"

namespace spv2wgsl::legalize::kernel {

// From 32 or 64 bits to an f32.
Id RoundInteger(Builder& out, Id value, bool is_signed, spv::FPRoundingMode mode);

// Between an f32 and the bits of a half in a u32, which need no support for f16.
Id RoundToHalfBits(Builder& out, Id value, spv::FPRoundingMode mode);
Id FromHalfBits(Builder& out, Id bits);

// From an f32 to an f16.
Id RoundToHalf(Builder& out, Id value, spv::FPRoundingMode mode = spv::FPRoundingMode::RTE);

}  // namespace spv2wgsl::legalize::kernel

#endif  // SPV2WGSL_LEGALIZE_PRODUCERS_KERNEL_ROUNDING_H_
