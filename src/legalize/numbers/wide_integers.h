// WGSL has no integers of 64 bits. This leaves them only in moves, and in OpBitcast to or from a
// vector of two words, which is how WGSL holds one. A vector is computed one component at a time,
// arithmetic is a call of wgsl/library/wide_integers.wgsl, and an index or a count is its low word.
//
//   %c = OpUGreaterThan %bool %a %b        %c = OpFunctionCall %bool %u64_less %b %a
//   %p = OpAccessChain %ptr %array %i      %words = OpBitcast %v2uint %i
//                                          %low = OpCompositeExtract %uint %words 0
//                                          %p = OpAccessChain %ptr %array %low
#ifndef SPV2WGSL_LEGALIZE_NUMBERS_WIDE_INTEGERS_H_
#define SPV2WGSL_LEGALIZE_NUMBERS_WIDE_INTEGERS_H_

#include "legalize/pass.h"

namespace spv2wgsl::legalize {

extern const Pass kLowerWideIntegers;

}  // namespace spv2wgsl::legalize

#endif  // SPV2WGSL_LEGALIZE_NUMBERS_WIDE_INTEGERS_H_
